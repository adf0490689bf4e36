import type { Scope } from './ignore.ts';

/** A list of keys in one scope. Sorting and encoding it once serves every object that has it. */
export interface Shape {
  scope: Scope;
  /** As the object lists them. */
  keys: readonly string[];
  /** Sorted, and without the ignored ones. */
  fields: { key: string; scope: Scope }[];
  /** The number of fields and their keys, encoded. */
  header: Uint8Array;
}

/** Objects that serve as dictionaries have new keys all the time. */
const MOST_CACHED_KEYS = 250_000;
const MOST_PER_LAST_KEY = 32;

export class Shapes {
  private readonly byLastKey = new Map<string | undefined, Shape[]>();
  private cachedKeys = 0;

  find(keys: readonly string[], scope: Scope, guess: Shape | undefined): Shape {
    if (guess?.scope === scope && areEqual(guess.keys, keys)) return guess;
    const lastKey = keys.length > 0 ? keys[keys.length - 1] : undefined;
    const candidates = this.byLastKey.get(lastKey) ?? [];
    for (const shape of candidates)
      if (shape.scope === scope && areEqual(shape.keys, keys)) return shape;

    const shape = createShape(keys, scope);
    this.cachedKeys += keys.length;
    if (this.cachedKeys > MOST_CACHED_KEYS) {
      this.byLastKey.clear();
      this.cachedKeys = keys.length;
    }
    this.byLastKey.set(lastKey, [shape, ...candidates.slice(0, MOST_PER_LAST_KEY - 1)]);
    return shape;
  }
}

function areEqual(a: readonly string[], b: readonly string[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

function createShape(keys: readonly string[], scope: Scope): Shape {
  const fields = [...keys]
    .sort()
    .map((key) => ({ key, scope: scope.child(key) }))
    .filter((field) => !field.scope.isIgnored);
  const header = new Uint8Array(fields.reduce((size, { key }) => size + 4 + key.length * 2, 4));
  const view = new DataView(header.buffer);
  view.setUint32(0, fields.length, true);
  let at = 4;
  for (const { key } of fields) {
    view.setUint32(at, key.length, true);
    at += 4;
    for (let unit = 0; unit < key.length; unit++, at += 2)
      view.setUint16(at, key.charCodeAt(unit), true);
  }
  return { scope, keys, fields, header };
}
