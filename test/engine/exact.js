// A second Q32.32 that shares nothing with the engine's: exact fractions, rounded by sign and magnitude, and
// trigonometry by plain Taylor sums in 60 decimal digits.
export const SCALE = 2n ** 32n;
const [LEAST, MOST] = [-(2n ** 63n), 2n ** 63n - 1n];

const magnitude = (n) => (n < 0n ? -n : n);
const sign = (n) => (n < 0n ? -1n : n > 0n ? 1n : 0n);
const saturate = (raw) => [LEAST, raw, MOST].sort((a, b) => Number(sign(a - b)))[1];

/** Splits numerator / denominator into a sign, a whole magnitude, and where the rest lies. */
function split(numerator, denominator) {
  const [top, bottom] = [magnitude(numerator), magnitude(denominator)];
  return {
    sign: sign(numerator) * sign(denominator),
    whole: top / bottom,
    inexact: top % bottom > 0n,
    half: 2n * (top % bottom) >= bottom,
  };
}

const rounded = (awayFromZero) => (numerator, denominator) => {
  const parts = split(numerator, denominator);
  return parts.sign * (parts.whole + BigInt(awayFromZero(parts)));
};
const towardZero = rounded(() => false);
const nearest = rounded(({ half }) => half);
const down = rounded(({ sign, inexact }) => inexact && sign < 0n);
const up = rounded(({ sign, inexact }) => inexact && sign > 0n);

export const exact = {
  add: (a, b) => saturate(a + b),
  sub: (a, b) => saturate(a - b),
  mul: (a, b) => saturate(towardZero(a * b, SCALE)),
  div: (a, b) => (b === 0n ? saturate(sign(a) * 2n ** 70n) : saturate(towardZero(a * SCALE, b))),
  rem: (a, b) => (b === 0n ? 0n : a - b * towardZero(a, b)),
  neg: (a) => saturate(-a),
  abs: (a) => saturate(magnitude(a)),
  trunc: (a) => saturate(towardZero(a, SCALE) * SCALE),
  floor: (a) => saturate(down(a, SCALE) * SCALE),
  ceil: (a) => saturate(up(a, SCALE) * SCALE),
  round: (a) => saturate(nearest(a, SCALE) * SCALE),
  fromInt: (a) => saturate(a * SCALE),
  sqrt(a) {
    let root = 0n;
    for (let bit = 2n ** 48n; bit > 0n; bit /= 2n) if ((root + bit) ** 2n <= a * SCALE) root += bit;
    return root;
  },
};

export const exactDecimal = (numerator, places) =>
  saturate(nearest(numerator * SCALE, 10n ** BigInt(places)));

export const UNIT = 10n ** 60n;
export const PI = 3141592653589793238462643383279502884197169399375105820974944n;
export const toDecimal = (raw) => (raw * UNIT) / SCALE;

/** The distance from a raw result to a 60-digit value, in units of Fixed's last place. */
export const errorOf = (raw, value) =>
  Number((magnitude(toDecimal(raw) - value) * SCALE * 10n ** 6n) / UNIT) / 1e6;

export function sin(angle) {
  const x = angle % (2n * PI);
  let sum = 0n;
  for (let term = x, n = 1n; term !== 0n; n += 2n) {
    sum += term;
    term = (-term * x * x) / (UNIT * UNIT * (n + 1n) * (n + 2n));
  }
  return sum;
}

export const cos = (angle) => sin(angle + PI / 2n);

/** Newton's method on the sine and cosine, from the float's answer. */
export function atan2(y, x) {
  let angle = BigInt(Math.round(Math.atan2(Number(y), Number(x)) * 1e15)) * 10n ** 45n;
  for (let round = 0; round < 2; round++)
    angle += ((y * cos(angle) - x * sin(angle)) * UNIT) / (x * cos(angle) + y * sin(angle));
  return angle;
}

export function asin(raw) {
  const square = UNIT ** 2n - toDecimal(raw) ** 2n;
  let root = BigInt(Math.round(Math.sqrt(Number(square))));
  for (let round = 0; round < 3 && root > 0n; round++) root = (root + square / root) / 2n;
  return atan2(toDecimal(raw), root);
}
