// A `pack` holds many entities in one line, since a line for each costs more than a sim's step does.
import { SLOTS } from '../layouts.ts';
import { decodeBase64 } from './base64.ts';
import type { ReportedStep } from './reported-step.ts';
import type { ValueType } from './words.ts';

const ARRAY_TYPES = {
  f32: Float32Array,
  f64: Float64Array,
  i64: BigInt64Array,
  u64: BigUint64Array,
};
const ID_BYTES = 4;
/** Fewer are quicker one by one than in bulk. */
const LEAST_BULK_COUNT = 16;

/** Adds the entities that this base64 holds. False if it is not that of whole entities. */
export function unpack(
  base64: Uint8Array,
  type: ValueType,
  slotCount: number,
  step: ReportedStep,
): boolean {
  const ArrayType = ARRAY_TYPES[type];
  const { buffer, offset } = step.findRoom(base64.length);
  const length = decodeBase64(base64, buffer, offset);
  const count = length / (slotCount * ArrayType.BYTES_PER_ELEMENT + ID_BYTES);
  if (count < 1 || !Number.isInteger(count)) return false;
  const values = new ArrayType(buffer, offset, count * slotCount);
  const ids = new Uint32Array(buffer, offset + values.byteLength, count);
  if (slotCount === SLOTS && count >= LEAST_BULK_COUNT && !(values instanceof BigUint64Array)) {
    step.addPack(values, ids);
    return true;
  }
  for (let index = 0, at = 0; index < count; index++) {
    for (const end = at + slotCount; at < end; at++) step.addValue(values[at]!);
    step.addEntity(ids[index]!, slotCount);
  }
  return true;
}
