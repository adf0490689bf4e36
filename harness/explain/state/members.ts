// What a decoded object holds, read in one way for every kind.
import { KIND } from '../../probe/state/format.ts';
import type { Step } from '../../probe/state/path.ts';
import { Mark, type DecodedObject, type Value } from './decode.ts';

export const ABSENT = new Mark('absent');

export interface Member {
  step: Step;
  value: Value;
}

type Element = [size: number, read: (bytes: Buffer, at: number) => Value];

const BYTE: Element = [1, (bytes, at) => bytes.readUInt8(at)];
const ELEMENTS: Record<string, Element> = {
  Int8Array: [1, (bytes, at) => bytes.readInt8(at)],
  Int16Array: [2, (bytes, at) => bytes.readInt16LE(at)],
  Uint16Array: [2, (bytes, at) => bytes.readUInt16LE(at)],
  Int32Array: [4, (bytes, at) => bytes.readInt32LE(at)],
  Uint32Array: [4, (bytes, at) => bytes.readUInt32LE(at)],
  Float16Array: [2, (bytes, at) => new Mark(`the bits 0x${bytes.readUInt16LE(at).toString(16)}`)],
  Float32Array: [4, (bytes, at) => bytes.readFloatLE(at)],
  Float64Array: [8, (bytes, at) => bytes.readDoubleLE(at)],
  BigInt64Array: [8, (bytes, at) => bytes.readBigInt64LE(at)],
  BigUint64Array: [8, (bytes, at) => bytes.readBigUInt64LE(at)],
};

export function elementSize({ buffer }: DecodedObject): number {
  return elementOf(buffer?.type)[0];
}

/** As `length` or `size` gives it. */
export function lengthOf(object: DecodedObject): number {
  return object.size / elementSize(object);
}

/** How many items the bytes reach. Fields follow them. */
export function itemCount(object: DecodedObject): number {
  const { buffer, items } = object;
  return buffer ? Math.floor(buffer.bytes.length / elementSize(object)) : items.length;
}

export function memberAt(object: DecodedObject, index: number): Member | undefined {
  const { buffer, items, fields } = object;
  const count = itemCount(object);
  if (index < 0) return undefined;
  if (index >= count) {
    const field = fields[index - count];
    return field && { step: field[0], value: field[1] };
  }
  if (!buffer) return { step: object.stepToItem(index), value: items[index] };
  const [size, read] = elementOf(buffer.type);
  return { step: index, value: read(buffer.bytes, index * size) };
}

/** Such as `length`, for the kinds that have one. */
export function sizeName({ kind, buffer }: DecodedObject): string | undefined {
  if (buffer) return buffer.type.endsWith('Array') ? 'length' : 'byteLength';
  if (kind === KIND.array) return 'length';
  return kind === KIND.map || kind === KIND.set ? 'size' : undefined;
}

function elementOf(type = ''): Element {
  return (Object.hasOwn(ELEMENTS, type) && ELEMENTS[type]) || BYTE;
}
