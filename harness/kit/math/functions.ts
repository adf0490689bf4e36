// Every Math function that the language leaves approximate, from operations that IEEE 754 defines
// exactly.
import baseAcos from '@stdlib/math-base-special-acos';
import baseAcosh from '@stdlib/math-base-special-acosh';
import baseAsin from '@stdlib/math-base-special-asin';
import baseAsinh from '@stdlib/math-base-special-asinh';
import baseAtan from '@stdlib/math-base-special-atan';
import baseAtan2 from '@stdlib/math-base-special-atan2';
import baseAtanh from '@stdlib/math-base-special-atanh';
import baseCbrt from '@stdlib/math-base-special-cbrt';
import baseCos from '@stdlib/math-base-special-cos';
import baseCosh from '@stdlib/math-base-special-cosh';
import baseExp from '@stdlib/math-base-special-exp';
import baseExpm1 from '@stdlib/math-base-special-expm1';
import baseLn from '@stdlib/math-base-special-ln';
import baseLog10 from '@stdlib/math-base-special-log10';
import baseLog1p from '@stdlib/math-base-special-log1p';
import baseLog2 from '@stdlib/math-base-special-log2';
import baseSin from '@stdlib/math-base-special-sin';
import baseSinh from '@stdlib/math-base-special-sinh';
import baseTan from '@stdlib/math-base-special-tan';
import baseTanh from '@stdlib/math-base-special-tanh';

export { hypot } from './hypot.ts';
export { pow } from './pow.ts';

export const acos = unary(baseAcos);
export const acosh = unary(baseAcosh);
export const asin = unary(baseAsin);
export const asinh = unary(baseAsinh);
export const atan = unary(baseAtan);
export const atanh = unary(baseAtanh);
export const cbrt = unary(baseCbrt);
export const cos = unary(baseCos);
export const expm1 = unary(baseExpm1);
export const log = unary(baseLn);
export const log10 = unary(baseLog10);
export const log1p = unary(baseLog1p);
export const log2 = unary(baseLog2);
export const sin = unary(baseSin);
export const tan = unary(baseTan);
export const tanh = unary(baseTanh);

// @stdlib's exp(1) is one ULP above Math.E.
export const exp = unary((x) => (x === 1 ? Math.E : baseExp(x)));

// @stdlib's sinh overflows too early below zero, and its cosh on both sides. That far out, the two
// are the same number.
export const sinh = unary((x) => (x < 0 ? -baseSinh(-x) : baseSinh(x)));
export const cosh = unary((x) => (Math.abs(x) > 709 ? baseSinh(Math.abs(x)) : baseCosh(x)));

export function atan2(y: number, x: number): number {
  y = +y;
  x = +x;
  // @stdlib loses the sign of a negative y when y / x underflows.
  return y < 0 && !Number.isNaN(x) ? -baseAtan2(-y, x) : baseAtan2(y, x);
}

/**
 * Coerces the argument as Math does. A computed NaN has other bits on x64 than on arm64, so the
 * constant replaces it.
 */
function unary(base: (x: number) => number): (x: number) => number {
  return (x) => {
    const result = base(+x);
    return Number.isNaN(result) ? NaN : result;
  };
}
