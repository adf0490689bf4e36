// Integer trigonometry. Arguments are raw Q32.32; results keep 80 fractional bits, so that Fixed rounds only once.
import { squareRoot } from './square-root.ts';

export const WIDE_BITS = 80n;
const WIDE_ONE = 1n << WIDE_BITS;
/** Pi/2 with 112 fractional bits: an angle holds up to 2^31 quarter turns, and each one multiplies this constant's error. */
const QUARTER_TURN = 0x1921fb54442d18469898cc51701b8n;
export const WIDE_HALF_PI = QUARTER_TURN >> 32n;
/** The ratios between successive terms of the sine's series, last term first. */
const SINE_DIVISORS = [26n, 24n, 22n, 20n, 18n, 16n, 14n, 12n, 10n, 8n, 6n, 4n, 2n].map(
  (even) => even * (even + 1n),
);
const TAN_OF_AN_EIGHTH_PI = (WIDE_ONE * 41421n) / 100000n;

export function wideSin(radians: bigint): bigint {
  return sine(radians << 80n);
}

export function wideCos(radians: bigint): bigint {
  return sine((radians << 80n) + QUARTER_TURN);
}

export function wideAsin(raw: bigint): bigint {
  const wide = raw << (WIDE_BITS - 32n);
  return wideAtan2(wide, squareRoot(WIDE_ONE * WIDE_ONE - wide * wide));
}

/** `y` and `x` may have any one scale. */
export function wideAtan2(y: bigint, x: bigint): bigint {
  if (y < 0n) return -wideAtan2(-y, x);
  if (x < 0n) return 2n * WIDE_HALF_PI - wideAtan2(y, -x);
  if (y === 0n) return 0n;
  if (y > x) return WIDE_HALF_PI - wideAtan2(x, y);
  const slope = (y << WIDE_BITS) / x;
  return slope > TAN_OF_AN_EIGHTH_PI
    ? WIDE_HALF_PI / 2n + smallAtan(((y - x) << WIDE_BITS) / (y + x))
    : smallAtan(slope);
}

function sine(angle: bigint): bigint {
  if (angle < 0n) return -sine(-angle);
  const quadrant = (angle / QUARTER_TURN) % 4n;
  const rest = angle % QUARTER_TURN;
  const x = (quadrant % 2n === 0n ? rest : QUARTER_TURN - rest) >> 32n;
  const square = (x * x) >> WIDE_BITS;
  let series = WIDE_ONE;
  for (const divisor of SINE_DIVISORS)
    series = WIDE_ONE - ((square * series) >> WIDE_BITS) / divisor;
  const magnitude = (x * series) >> WIDE_BITS;
  return quadrant < 2n ? magnitude : -magnitude;
}

function smallAtan(x: bigint): bigint {
  const square = (x * x) >> WIDE_BITS;
  let series = 0n;
  for (let odd = 33n; odd > 0n; odd -= 2n)
    series = WIDE_ONE / odd - ((square * series) >> WIDE_BITS);
  return (x * series) >> WIDE_BITS;
}
