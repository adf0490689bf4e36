import type { PackedValues } from '../contract/scene.ts';
import { SLOTS } from './layouts.ts';

/** Copies the records that lie `stride` apart in `source` to `target`, from `offset` on. Both arrays are of one type. */
export function copyRecords(
  source: PackedValues,
  stride: number,
  target: PackedValues,
  offset: number,
): void {
  const from = source as Float64Array;
  const to = target as Float64Array;
  if (stride === SLOTS) return to.set(from, offset);
  for (let start = 0, at = offset; start < from.length; start += stride)
    for (let slot = 0; slot < SLOTS; slot++) to[at++] = from[start + slot]!;
}
