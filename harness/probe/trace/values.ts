// Traced values, as text and as a hash. Objects count only by their kind: what differs inside one
// shows where it is read.
import { quote, show } from '../../system/words.ts';

const LONGEST_STRING = 1000;
const LONGEST_LIST = 64;
const SKETCHED_FIELDS = 12;

// Taken before the scene can replace them.
const { imul } = Math;
const { isArray } = Array;
const parseJson = JSON.parse;
const RealDate = Date;

const float = new Float64Array(1);
const words = new Int32Array(float.buffer);

const WORDS = new Map<string, unknown>([
  ['undefined', undefined],
  ['null', null],
  ['true', true],
  ['false', false],
]);

export function combine(hash: number, next: number): number {
  const mixed = imul(hash ^ imul(next + 0x7f4a7c15, 0xcc9e2d51), 0x9e3779b1);
  return imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}

/** A call's result may be a new list, such as an object's keys, and then its items count. */
export function hashValue(value: unknown, isResult: boolean): number {
  if (typeof value === 'number') {
    float[0] = value === value ? value : NaN;
    return combine(words[0]!, words[1]!);
  }
  if (typeof value === 'boolean') return value ? 1 : 2;
  if (typeof value === 'object' && !isResult) return value === null ? 3 : 4;
  return hashText(typeof value === 'string' ? value : encodeValue(value, isResult));
}

/** What starts with `a ` or `an ` cannot be made again. */
export function encodeValue(value: unknown, isResult: boolean): string {
  switch (typeof value) {
    case 'number':
      return Object.is(value, -0) ? '-0' : String(value);
    case 'string':
      return value.length > LONGEST_STRING
        ? `a text of ${value.length} characters with the hash ${(hashText(value) >>> 0).toString(16)}`
        : quote(value);
    case 'bigint':
      return `${value}n`;
    case 'function':
    case 'symbol':
      return `a ${typeof value}`;
    case 'object':
      return value === null ? 'null' : (isResult && encodeResult(value)) || 'an object';
    default:
      return String(value);
  }
}

/** Tells one object from another by its first plain fields. It calls no getter. */
export function sketch(item: unknown): string {
  if (typeof item !== 'object' || item === null) return encodeValue(item, false);
  try {
    if (isArray(item) || ArrayBuffer.isView(item)) return 'a list';
    const fields = Object.keys(item)
      .slice(0, SKETCHED_FIELDS)
      .map((name) => [name, Object.getOwnPropertyDescriptor(item, name)?.value as unknown] as const)
      .filter(([, value]) => ['number', 'string', 'boolean'].includes(typeof value));
    return `{ ${fields.map(([name, value]) => `${name}: ${show(value)}`).join(', ')} }`;
  } catch {
    return 'an object';
  }
}

export function canDecode(text: string): boolean {
  return !text.startsWith('a');
}

export function decodeValue(text: string): unknown {
  if (WORDS.has(text)) return WORDS.get(text);
  if (text.startsWith('"') || text.startsWith('[')) return parseJson(text);
  if (text.startsWith('new Date(')) return new RealDate(Number(text.slice(9, -1)));
  return text.endsWith('n') ? BigInt(text.slice(0, -1)) : Number(text);
}

function encodeResult(value: object): string | undefined {
  try {
    if (value instanceof RealDate) return `new Date(${value.getTime()})`;
    if (!isArray(value) || value.length === 0 || value.length > LONGEST_LIST) return undefined;
    if (!(value as unknown[]).every(isPlainItem)) return undefined;
    return `[${value.map((item) => encodeValue(item, false)).join(', ')}]`;
  } catch {
    // A revoked proxy, such as a finished draft of Immer's, throws at any touch.
    return undefined;
  }
}

function isPlainItem(item: unknown): boolean {
  return typeof item === 'string' ? item.length <= LONGEST_STRING : Number.isFinite(item);
}

function hashText(text: string): number {
  let hash = text.length;
  for (let index = 0; index < text.length; index++) hash = combine(hash, text.charCodeAt(index));
  return hash;
}
