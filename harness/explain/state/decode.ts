// Reads the bytes of a state back, as far as they go. Those in a dump may be any at all.
import { LIMITS } from '../../contract/limits.ts';
import { KIND, PARTS, TAG, type Kind } from '../../probe/state/format.ts';
import { formatPath, type Step } from '../../probe/state/path.ts';

/** What has no value of its own in JavaScript, in words. */
export class Mark {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export type Value = undefined | null | boolean | number | bigint | string | Mark | DecodedObject;

export class DecodedObject {
  readonly number: number;
  /** With `step`: the first way to it. */
  readonly parent: DecodedObject | undefined;
  readonly step: Step | undefined;
  /** Absent if the bytes ended before its body. */
  kind: Kind | undefined;
  /** How many items, entries or bytes it has. */
  size = 0;
  /** An array's items, a Set's members, a Map's values, or the parts of a Date and its like. */
  readonly items: Value[] = [];
  /** A Map's. */
  readonly keys: Value[] = [];
  readonly fields: [key: string, value: Value][] = [];
  buffer: { type: string; bytes: Buffer } | undefined;

  constructor(number: number, parent: DecodedObject | undefined, step: Step | undefined) {
    this.number = number;
    this.parent = parent;
    this.step = step;
  }

  stepToItem(index: number): Step {
    if (this.kind === KIND.set) return { spread: '', index };
    if (this.kind === KIND.map) return stepToEntry(this.keys[index], index);
    const part = this.kind && PARTS[this.kind]?.[index];
    return part ? { part } : index;
  }
}

export interface DecodedState {
  root: Value;
  objects: DecodedObject[];
  /** The bytes end where the state does. */
  isWhole: boolean;
}

/** No encoder wrote these bytes. */
export class MalformedState extends Error {}

/** Parsing a longer one would take seconds. */
const LONGEST_BIGINT = 10_000;
/** More different keys do not fit in the bytes that are read. */
const MOST_KEYS = 5_000_000;
const KINDS = new Set<number>(Object.values(KIND));

const CONSTANTS = new Map<number, Value>([
  [TAG.undefined, undefined],
  [TAG.null, null],
  [TAG.false, false],
  [TAG.true, true],
  [TAG.hole, new Mark('an empty slot')],
  [TAG.ignored, new Mark('ignored')],
  [TAG.unhashable, new Mark('a function')],
]);

export function decodeState(bytes: Buffer): DecodedState {
  const decoder = new Decoder(bytes);
  const state: DecodedState = { root: undefined, objects: decoder.objects, isWhole: false };
  try {
    state.root = decoder.value();
    for (const object of decoder.objects) decoder.body(object);
    state.isWhole = decoder.isAtEnd;
  } catch (error) {
    if (!(error instanceof EndOfBytes)) throw error;
  }
  return state;
}

/** The path of an object, or with `last` of one of its values. */
export function pathOf(object: DecodedObject | undefined, last?: Step): string {
  const steps = last === undefined ? [] : [last];
  for (let at = object; at?.step !== undefined; at = at.parent) steps.push(at.step);
  return formatPath(steps.reverse());
}

function stepToEntry(key: Value, index: number): Step {
  const isObject = typeof key === 'object' && key !== null;
  return isObject ? { spread: '.values()', index } : { get: key };
}

function parseBigint(digits: string): Value {
  if (!/^-?\d+$/.test(digits)) refuse('a bigint is not in decimal');
  return digits.length > LONGEST_BIGINT ? new Mark(`${digits}n`) : BigInt(digits);
}

function refuse(reason: string): never {
  throw new MalformedState(reason);
}

class EndOfBytes extends Error {}

class Decoder {
  readonly objects: DecodedObject[] = [];
  private readonly bytes: Buffer;
  private at = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  get isAtEnd(): boolean {
    return this.at === this.bytes.length;
  }

  value(parent?: DecodedObject, step?: Step): Value {
    const tag = this.bytes.readUInt8(this.take(1));
    switch (tag) {
      case TAG.number:
        return this.bytes.readDoubleLE(this.take(8));
      case TAG.bigint:
        return parseBigint(this.text());
      case TAG.string:
        return this.text();
      case TAG.symbol:
        return new Mark(`Symbol(${JSON.stringify(this.text())})`);
      case TAG.knownObject:
        return this.objects[this.count()] ?? refuse('it refers to an object that it lacks');
      case TAG.newObject:
        if (this.objects.length === LIMITS.stateObjects) refuse('it passes the limit of objects');
        this.objects.push(new DecodedObject(this.objects.length, parent, step));
        return this.objects.at(-1);
      default:
        return CONSTANTS.has(tag) ? CONSTANTS.get(tag) : refuse(`no value has the tag ${tag}`);
    }
  }

  body(object: DecodedObject): void {
    const kind = (object.kind = this.bytes.readUInt8(this.take(1)) as Kind);
    if (!KINDS.has(kind)) refuse(`no object has the kind ${kind}`);
    if (kind === KIND.unhashable) return;
    if (kind === KIND.bytes) this.buffer(object);
    else if (kind !== KIND.object) this.items(object, PARTS[kind]?.length ?? this.count());
    const keys: string[] = [];
    for (let left = this.count(); left > 0; left--) keys.push(this.text());
    for (const key of keys) object.fields.push([key, this.value(object, key)]);
  }

  private items(object: DecodedObject, size: number): void {
    object.size = size;
    for (let index = 0; index < size; index++) {
      if (index === MOST_KEYS && object.kind !== KIND.array)
        refuse('a Map or Set repeats its keys');
      if (object.kind === KIND.map)
        object.keys.push(this.value(object, { spread: '.keys()', index }));
      object.items.push(this.value(object, object.stepToItem(index)));
    }
  }

  private buffer(object: DecodedObject): void {
    const type = this.text();
    object.size = this.count();
    object.buffer = { type, bytes: this.bytes.subarray(this.at, this.at + object.size) };
    this.take(object.size);
  }

  private count(): number {
    return this.bytes.readUInt32LE(this.take(4));
  }

  private text(): string {
    const start = this.take(this.count() * 2);
    return this.bytes.toString('utf16le', start, this.at);
  }

  /** Gives the offset of the bytes taken. */
  private take(byteCount: number): number {
    this.at += byteCount;
    if (this.at > this.bytes.length) throw new EndOfBytes();
    return this.at - byteCount;
  }
}
