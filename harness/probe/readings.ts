import { LIMITS } from '../contract/limits.ts';
import type { StoredReading } from '../contract/stamp.ts';
import { formatCount, formatMebibytes, show } from '../system/words.ts';
import { RuleError } from './errors.ts';
import { NOT_FINITE_ADVICE } from './layouts.ts';

const COUNTS_BYTES = 12;
const NUMBER_TAG = 0;
const BIGINT_TAG = 1;

/** Encodes what follows a step's records in the trail: the entity count, then the readings. */
export class ReadingsWriter {
  /** Names rarely change between steps, so their part of the bytes is laid out once. */
  private names: string[] = [];
  private fields: { name: string; tagOffset: number }[] = [];
  private bytes = new Uint8Array(COUNTS_BYTES);
  private view = new DataView(this.bytes.buffer);
  private readonly stampCount: number;

  constructor(stampCount: number) {
    this.stampCount = stampCount;
  }

  /** The bytes are overwritten by the next call. */
  encode(entities: number, readings: unknown): Uint8Array {
    if (!isPlainObject(readings)) {
      throw new RuleError(
        `readings() returned ${show(readings)}. Return a plain object, such as { score: 3 }.`,
      );
    }
    const names = Object.keys(readings);
    if (Reflect.ownKeys(readings).length > names.length) refuseHidden(readings);
    if (
      names.length !== this.names.length ||
      names.some((name, index) => name !== this.names[index])
    )
      this.layOut(names);
    this.view.setUint32(0, entities, true);
    for (const { name, tagOffset } of this.fields) this.put(name, readings[name], tagOffset);
    return this.bytes;
  }

  /**
   * The readings last encoded, in the trail's order. `readings` tells a large unsigned bigint from
   * a negative one.
   */
  stored(readings: Readonly<Record<string, number | bigint>>): Record<string, StoredReading> {
    return Object.fromEntries(
      this.fields.map(({ name }) => {
        const value = readings[name] ?? 0;
        return [name, typeof value === 'bigint' || Object.is(value, -0) ? show(value) : value];
      }),
    );
  }

  private put(name: string, value: unknown, tagOffset: number): void {
    if (typeof value === 'number' && Number.isFinite(value)) {
      this.bytes[tagOffset] = NUMBER_TAG;
      this.view.setFloat64(tagOffset + 1, value, true);
    } else if (
      typeof value === 'bigint' &&
      (BigInt.asIntN(64, value) === value || BigInt.asUintN(64, value) === value)
    ) {
      this.bytes[tagOffset] = BIGINT_TAG;
      this.view.setBigUint64(tagOffset + 1, value, true);
    } else {
      const advice = {
        number: NOT_FINITE_ADVICE,
        bigint: 'It needs more than 64 bits: split it into two readings.',
      }[typeof value as string];
      throw new RuleError(
        `the reading ${show(name)} is ${show(value)}. ${advice ?? 'Make it a number or a bigint.'}`,
      );
    }
  }

  private layOut(names: string[]): void {
    if (names.length > LIMITS.readingsPerStep) {
      throw new RuleError(
        `there are ${formatCount(names.length)} readings, and the limit is ${formatCount(LIMITS.readingsPerStep)}. Hash some into one.`,
      );
    }
    // Every stamp of every run stores every name, so this is known long before the memory is spent.
    const storedBytes = names.reduce((total, name) => total + name.length + 8, 0) * this.stampCount;
    if (storedBytes > LIMITS.stampedReadingsBytes) {
      throw new RuleError(
        `${formatCount(names.length)} readings at ${formatCount(this.stampCount)} stamps would take ${formatMebibytes(storedBytes)}, and the limit is ` +
          `${formatMebibytes(LIMITS.stampedReadingsBytes)}. Use shorter names, fewer readings or fewer stamps.`,
      );
    }
    const encoder = new TextEncoder();
    const sorted = names
      .map((name) => ({ name, utf8: encoder.encode(name) }))
      .sort((a, b) => compareBytes(a.utf8, b.utf8));
    this.names = names;
    this.bytes = new Uint8Array(
      sorted.reduce((total, { utf8 }) => total + 4 + utf8.length + 9, COUNTS_BYTES),
    );
    this.view = new DataView(this.bytes.buffer);
    this.view.setUint32(8, names.length, true);
    let offset = COUNTS_BYTES;
    this.fields = sorted.map(({ name, utf8 }) => {
      this.view.setUint32(offset, utf8.length, true);
      this.bytes.set(utf8, offset + 4);
      const tagOffset = offset + 4 + utf8.length;
      offset = tagOffset + 9;
      return { name, tagOffset };
    });
  }
}

/** A Map, a promise or a class's getters have no own keys, and would pass as no readings at all. */
function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** Frameworks hide their own objects in such keys, and those are no readings. */
function refuseHidden(readings: Record<PropertyKey, unknown>): void {
  for (const key of Reflect.ownKeys(readings)) {
    const isListed =
      typeof key === 'string' && Object.getOwnPropertyDescriptor(readings, key)?.enumerable;
    if (isListed || !['number', 'bigint'].includes(typeof readings[key])) continue;
    throw new RuleError(
      `the reading ${show(key)} would not be hashed. Give it an enumerable key that is a string.`,
    );
  }
}

function compareBytes(a: Uint8Array, b: Uint8Array): number {
  const index = a.findIndex((byte, at) => byte !== b[at]);
  return index === -1 ? a.length - b.length : (a[index] ?? 0) - (b[index] ?? -1);
}
