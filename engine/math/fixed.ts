import { wideAsin, wideAtan2, wideCos, wideSin, WIDE_BITS, WIDE_HALF_PI } from './trigonometry.ts';
import { squareRoot } from './square-root.ts';

/** Signed 64-bit Q32.32. Compare two with `<` and `===`; `a + b` gives a plain bigint, which no Fixed field accepts. */
export type Fixed = bigint & { readonly brand: 'Fixed' };

/** A number written in the source. A computed `number` is refused, because it may be a float. */
export type Literal<N extends number> = number extends N ? never : N;

const ZERO = 0n as Fixed;
const ONE = (1n << 32n) as Fixed;
const HALF = (1n << 31n) as Fixed;
const MAX = ((1n << 63n) - 1n) as Fixed;
const MIN = -(1n << 63n) as Fixed;
const FLOAT_SCALE = 4294967296;
const DECIMAL = /^(-?)(\d+)(?:\.(\d+))?(?:e([+-]?\d{1,3}))?$/;

/** The Fixed nearest to a decimal literal. Write it as a string when it has more than 15 digits. */
export function fx<N extends number>(literal: Literal<N> | `${number}`): Fixed {
  return Number.isSafeInteger(literal) ? fromInt(BigInt(literal)) : parse(String(literal));
}

export const Fixed = {
  ZERO,
  ONE,
  HALF,
  MAX,
  MIN,
  PI: narrow(WIDE_HALF_PI * 2n),
  TAU: narrow(WIDE_HALF_PI * 4n),
  fromRaw,
  fromInt,
  add,
  sub,
  mul,
  div,
  rem,
  ratio: (numerator: bigint, denominator: bigint): Fixed =>
    div(fromInt(numerator), fromInt(denominator)),
  /** Rounds toward zero. */
  toInt: (a: Fixed): bigint => a / ONE,
  /** For the solver's side of the seam only. It rounds toward zero, and throws on NaN and infinity. */
  fromFloat: (value: number): Fixed => fromRaw(BigInt(Math.trunc(value * FLOAT_SCALE))),
  /** For the solver, drawing, sound and readings. */
  toFloat: (a: Fixed): number => Number(a) / FLOAT_SCALE,
  neg: (a: Fixed): Fixed => sub(ZERO, a),
  abs: (a: Fixed): Fixed => (a < ZERO ? sub(ZERO, a) : a),
  checkedDiv: (a: Fixed, b: Fixed): Fixed | undefined => (b === ZERO ? undefined : div(a, b)),
  checkedRem: (a: Fixed, b: Fixed): Fixed | undefined => (b === ZERO ? undefined : rem(a, b)),
  /** Left to right, because saturating addition is not associative. */
  sum: (values: readonly Fixed[]): Fixed => values.reduce(add, ZERO),
  min: (a: Fixed, b: Fixed): Fixed => (a < b ? a : b),
  max: (a: Fixed, b: Fixed): Fixed => (a > b ? a : b),
  clamp: (a: Fixed, low: Fixed, high: Fixed): Fixed => (a < low ? low : a > high ? high : a),
  lerp: (a: Fixed, b: Fixed, t: Fixed): Fixed => add(a, mul(sub(b, a), t)),
  trunc: (a: Fixed): Fixed => fromInt(a / ONE),
  floor: (a: Fixed): Fixed => fromInt(a >> 32n),
  ceil: (a: Fixed): Fixed => fromInt((a + ONE - 1n) >> 32n),
  /** Halves go away from zero. */
  round: (a: Fixed): Fixed => fromInt(nearest(a, ONE)),
  /** Rounds down. A negative value gives 0. */
  sqrt: (a: Fixed): Fixed => fromRaw(squareRoot(a << 32n)),
  sin: (radians: Fixed): Fixed => narrow(wideSin(radians)),
  cos: (radians: Fixed): Fixed => narrow(wideCos(radians)),
  tan: (radians: Fixed): Fixed => fromRaw(nearest(wideSin(radians) << 32n, wideCos(radians))),
  /** The argument is clamped to -1..1, as it is for `acos`. */
  asin: (a: Fixed): Fixed => narrow(wideAsin(a)),
  acos: (a: Fixed): Fixed => narrow(WIDE_HALF_PI - wideAsin(a)),
  atan: (a: Fixed): Fixed => narrow(wideAtan2(a, ONE)),
  atan2: (y: Fixed, x: Fixed): Fixed => narrow(wideAtan2(y, x)),
} as const;

function fromRaw(raw: bigint): Fixed {
  return raw > MAX ? MAX : raw < MIN ? MIN : (raw as Fixed);
}

function fromInt(whole: bigint): Fixed {
  return fromRaw(whole << 32n);
}

function add(a: Fixed, b: Fixed): Fixed {
  return fromRaw(a + b);
}

function sub(a: Fixed, b: Fixed): Fixed {
  return fromRaw(a - b);
}

function mul(a: Fixed, b: Fixed): Fixed {
  // A division, because a shift would round negative products down rather than toward zero.
  return fromRaw((a * b) / ONE);
}

function div(a: Fixed, b: Fixed): Fixed {
  if (b !== ZERO) return fromRaw((a << 32n) / b);
  return a > ZERO ? MAX : a < ZERO ? MIN : ZERO;
}

function rem(a: Fixed, b: Fixed): Fixed {
  return b === ZERO ? ZERO : ((a % b) as Fixed);
}

function parse(text: string): Fixed {
  const match = DECIMAL.exec(text);
  if (!match) throw new Error(`"${text}" is not a decimal literal. Write it like -12.5.`);
  const [, sign = '', whole = '', fraction = '', exponent = '0'] = match;
  const shift = Number(exponent) - fraction.length;
  const digits = BigInt(sign + whole + fraction + '0'.repeat(Math.max(shift, 0)));
  return fromRaw(nearest(digits << 32n, BigInt(`1${'0'.repeat(Math.max(-shift, 0))}`)));
}

function narrow(wide: bigint): Fixed {
  return nearest(wide, 1n << (WIDE_BITS - 32n)) as Fixed;
}

/** The nearest whole quotient, with halves away from zero. */
function nearest(numerator: bigint, denominator: bigint): bigint {
  const sameSign = numerator < 0n === denominator < 0n;
  return (2n * numerator + (sameSign ? denominator : -denominator)) / (2n * denominator);
}
