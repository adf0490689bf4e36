import type { Layout } from '../contract/scene.ts';
import { show } from '../system/words.ts';

export const SLOTS = 7;

const INT64_LIMIT = 9223372036854775808;

export interface LayoutRules {
  /**
   * The records that enter the trail. Every platform that runs WASM and JavaScript today is
   * little-endian.
   */
  ArrayType: Float32ArrayConstructor | Float64ArrayConstructor | BigInt64ArrayConstructor;
  zero: number | bigint;
  /** Whether the layout holds `value` exactly. */
  holds: (value: unknown) => boolean;
  holdsPosition: (value: unknown) => boolean;
}

const isFinite = (value: unknown): value is number =>
  typeof value === 'number' && value - value === 0;
const isFloat32 = (value: unknown): boolean => isFinite(value) && Math.fround(value) === value;
const isInt64 = (value: unknown): boolean =>
  typeof value === 'bigint' && BigInt.asIntN(64, value) === value;
const fitsMillimetres = (value: unknown): boolean =>
  isFinite(value) && value * 1000 < INT64_LIMIT && value * 1000 >= -INT64_LIMIT;

export const LAYOUT_RULES: Record<Layout, LayoutRules> = {
  f32: { ArrayType: Float32Array, zero: 0, holds: isFloat32, holdsPosition: isFloat32 },
  f64: { ArrayType: Float64Array, zero: 0, holds: isFinite, holdsPosition: isFinite },
  fixed: { ArrayType: BigInt64Array, zero: 0n, holds: isInt64, holdsPosition: isInt64 },
  mm: { ArrayType: Float64Array, zero: 0, holds: isFinite, holdsPosition: fitsMillimetres },
};

export function fieldName(slot: number, is2d: boolean): string {
  return is2d && slot === 3
    ? 'angle'
    : (['x', 'y', 'z', 'qx', 'qy', 'qz', 'qw'][slot] ?? `slot ${slot}`);
}

/** Why `layout` does not hold `value`, and the fix. */
export function describeRefusal(layout: Layout, value: unknown): string {
  const found = `is ${show(value)}`;
  if (layout === 'fixed') {
    return typeof value === 'bigint'
      ? `${found}, which does not fit a signed 64-bit integer. Saturate or wrap it in the sim.`
      : `${found}, and the layout 'fixed' takes raw Q32.32 bigints. Report bigints, or use layout: 'f64'.`;
  }
  if (typeof value === 'bigint')
    return `${found}, and the layout '${layout}' takes numbers. For Q32.32 bigints, use layout: 'fixed'.`;
  if (typeof value !== 'number') return `${found}, not a number. Pass an id and then every value.`;
  if (!Number.isFinite(value)) return `${found}. ${NOT_FINITE_ADVICE}`;
  return layout === 'f32'
    ? `${found}, which f32 cannot hold exactly. If the engine computes in doubles, use layout: 'f64'.`
    : `${found}, which is too large to count in 64-bit millimetres. Use layout: 'f64'.`;
}

export const NOT_FINITE_ADVICE =
  'A world of NaNs or infinities hashes the same whatever went wrong: find where the sim blows up.';

export function toMillimetres(metres: number): bigint {
  const scaled = metres * 1000;
  // Math.round sends halves up, which is away from zero only for positive numbers.
  return BigInt(scaled < 0 ? -Math.round(-scaled) : Math.round(scaled));
}
