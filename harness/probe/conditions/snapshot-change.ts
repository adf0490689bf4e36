import { formatPath, type Step } from '../state/path.ts';

interface Place {
  before: unknown;
  now: unknown;
  step: Step;
  parent?: Place;
}

/**
 * The path at which `snapshot` no longer matches the structured clone that was made of it.
 * It calls no getter, so the scene cannot tell that it was looked at.
 */
export function findChange(clone: unknown, snapshot: unknown): string | undefined {
  const seen = new Set<object>();
  // A list in place of recursion, since a snapshot can be deeper than the stack.
  const places: Place[] = [{ before: clone, now: snapshot, step: { part: 'save()' } }];
  for (const place of places) {
    const { before, now } = place;
    if (!isObject(before) || !isObject(now)) {
      if (Object.is(before, now)) continue;
      return pathOf(place);
    }
    if (seen.has(before)) continue;
    seen.add(before);
    const add = (step: Step, was: unknown, is: unknown): void => {
      if (!Object.is(was, is)) places.push({ before: was, now: is, step, parent: place });
    };
    if (!compare(before, now, add)) return pathOf(place);
  }
  return undefined;
}

/** False if the two differ in themselves. Their members go to `add`. */
function compare(
  before: object,
  now: object,
  add: (step: Step, was: unknown, is: unknown) => void,
): boolean {
  if (before instanceof ArrayBuffer || ArrayBuffer.isView(before)) return hasSameBytes(before, now);
  if (before instanceof Date) return now instanceof Date && Object.is(+before, +now);
  if (before instanceof Map) {
    if (!(now instanceof Map) || before.size !== now.size) return false;
    const entries = [...Map.prototype.entries.call(now)];
    [...before].forEach(([key, value], index) => {
      add({ spread: '.keys()', index }, key, entries[index]?.[0]);
      add({ get: key }, value, entries[index]?.[1]);
    });
    return true;
  }
  if (before instanceof Set) {
    if (!(now instanceof Set) || before.size !== now.size) return false;
    const values = [...Set.prototype.values.call(now)];
    [...before].forEach((value, index) => add({ spread: '', index }, value, values[index]));
    return true;
  }
  // The clone of an Error, or of a platform's object, does not keep its fields.
  if (!Array.isArray(before) && Object.getPrototypeOf(before) !== Object.prototype) return true;
  const keys = Object.keys(before);
  if (keys.length !== Object.keys(now).length) return false;
  for (const key of keys) {
    const field = Object.getOwnPropertyDescriptor(now, key);
    if (!field) return false;
    if ('value' in field) add(key, Reflect.get(before, key), field.value);
  }
  return true;
}

function hasSameBytes(before: ArrayBuffer | ArrayBufferView, now: object): boolean {
  if (!(now instanceof ArrayBuffer || ArrayBuffer.isView(now))) return false;
  if (before.byteLength !== now.byteLength) return false;
  if (before.byteLength === 0) return true;
  const [a, b] = [viewOf(before), viewOf(now)];
  const { byteLength } = a;
  let at = 0;
  // By words, since a snapshot may hold a whole WASM memory.
  for (; at + 4 <= byteLength; at += 4)
    if (a.getInt32(at, true) !== b.getInt32(at, true)) return false;
  for (; at < byteLength; at++) if (a.getInt8(at) !== b.getInt8(at)) return false;
  return true;
}

function viewOf(bytes: ArrayBuffer | ArrayBufferView): DataView {
  return ArrayBuffer.isView(bytes)
    ? new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new DataView(bytes);
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function pathOf(last: Place): string {
  const steps: Step[] = [];
  for (let place: Place | undefined = last; place; place = place.parent) steps.push(place.step);
  return formatPath(steps.reverse());
}
