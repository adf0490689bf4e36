// A `pack` holds many entities in one line, since a line for each costs more than a sim's step does.
import { BASE64_DIGITS, BASE64_PADDING } from '../encoding.ts';
import { SLOTS } from '../layouts.ts';
import { LONGEST_MESSAGE_BYTES } from './lines.ts';
import type { ReportedStep } from './reported-step.ts';
import type { ValueType } from './words.ts';

const ARRAY_TYPES = {
  f32: Float32Array,
  f64: Float64Array,
  i64: BigInt64Array,
  u64: BigUint64Array,
};
const ID_BYTES = 4;
/** Fewer are quicker one by one than copied. */
const LEAST_BULK_COUNT = 16;
const ZERO_DIGIT = 65;

const decoded = new ArrayBuffer(LONGEST_MESSAGE_BYTES);
let pairValues: Int16Array | undefined;

/** Adds the entities that this base64 holds. False if it is not that of whole entities. */
export function unpack(
  base64: Uint8Array,
  type: ValueType,
  slotCount: number,
  step: ReportedStep,
): boolean {
  const ArrayType = ARRAY_TYPES[type];
  const length = decode(base64, new DataView(decoded), (pairValues ??= tabulatePairs()));
  const count = length / (slotCount * ArrayType.BYTES_PER_ELEMENT + ID_BYTES);
  if (count < 1 || !Number.isInteger(count)) return false;
  const isBulk = slotCount === SLOTS && count >= LEAST_BULK_COUNT;
  const buffer = isBulk ? decoded.slice(0, length) : decoded;
  const values = new ArrayType(buffer, 0, count * slotCount);
  const ids = new Uint32Array(buffer, values.byteLength, count);
  if (isBulk && !(values instanceof BigUint64Array)) step.addPack(values, ids);
  else {
    for (let index = 0, at = 0; index < count; index++) {
      for (const end = at + slotCount; at < end; at++) step.addValue(values[at]!);
      step.addEntity(ids[index]!, slotCount);
    }
  }
  return true;
}

/** Gives the count of bytes, or -1. It takes two digits at a time. */
function decode(base64: Uint8Array, output: DataView, pairs: Int16Array): number {
  const { length } = base64;
  if (length === 0 || length % 4 !== 0) return -1;
  const input = new DataView(base64.buffer, base64.byteOffset, length);
  let lastDigits = input.getInt32(length - 4, true);
  let padding = 0;
  for (; padding < 2 && base64[length - 1 - padding] === BASE64_PADDING; padding++)
    lastDigits ^= (BASE64_PADDING ^ ZERO_DIGIT) << (24 - 8 * padding);
  let seen = 0;
  let to = 0;
  for (let from = 0; from < length; from += 4, to += 3) {
    const digits = from === length - 4 ? lastDigits : input.getInt32(from, true);
    const bits = (pairs[digits & 0xffff]! << 12) | pairs[digits >>> 16]!;
    seen |= bits;
    output.setInt32(to, bits << 8);
  }
  return seen < 0 ? -1 : to - padding;
}

/** The 12 bits of each two digits, and -1 for any other two bytes. */
function tabulatePairs(): Int16Array {
  const pairs = new Int16Array(65_536).fill(-1);
  BASE64_DIGITS.forEach((first, high) =>
    BASE64_DIGITS.forEach((second, low) => (pairs[first | (second << 8)] = (high << 6) | low)),
  );
  return pairs;
}
