import basePow from '@stdlib/math-base-special-pow';

/** Math.pow. Signs and special cases are settled here, because @stdlib's are not the language's. */
export function pow(base: number, exponent: number): number {
  base = +base;
  exponent = +exponent;
  if (exponent === 0) return 1;
  if (Number.isNaN(base) || Number.isNaN(exponent)) return NaN;
  if (!Number.isFinite(exponent))
    return Math.abs(base) === 1 ? NaN : limit(Math.abs(base), exponent);
  if (base < 0 && base > -Infinity && !Number.isInteger(exponent)) return NaN;
  const magnitude = unsignedPow(Math.abs(base), exponent);
  const isNegative = (base < 0 || Object.is(base, -0)) && Math.abs(exponent % 2) === 1;
  return isNegative ? -magnitude : magnitude;
}

// The language rounds a short decimal string correctly, so pow(10, -5) is the literal 1e-5.
const LEAST_POWER_OF_TEN = -323;
const POWERS_OF_TEN = Float64Array.from({ length: 632 }, (_, index) =>
  Number(`1e${index + LEAST_POWER_OF_TEN}`),
);

function unsignedPow(base: number, exponent: number): number {
  if (base === 0 || base === Infinity) return limit(base, exponent);
  const powerOfTen =
    base === 10 && Number.isInteger(exponent)
      ? POWERS_OF_TEN[exponent - LEAST_POWER_OF_TEN]
      : undefined;
  return powerOfTen ?? basePow(base, exponent);
}

function limit(base: number, exponent: number): number {
  return base > 1 === exponent > 0 ? Infinity : 0;
}
