// What a state holds and its bytes do not.
import { formatCount } from '../../system/words.ts';
import { KIND, type Kind } from './format.ts';
import { isPlainPrototype } from './kinds.ts';
import type { Step } from './path.ts';
import { pathOf, type Visit } from './queue.ts';

const FIRST_PATHS = 5;
const MOST_PATHS = 20;
/** Listing the keys of a longer array takes too long. */
const LONGEST_SEARCHED_ARRAY = 65_536;
/** Hidden keys that are hashed as parts, or that only say where an error was made. */
const BUILT_IN_KEYS: Partial<Record<Kind, RegExp>> = {
  [KIND.array]: /^length$/,
  [KIND.boxed]: /^length$/,
  [KIND.regExp]: /^lastIndex$/,
  [KIND.error]: /^(name|message|cause|stack|(line|column)(Number)?|fileName|sourceURL)$/,
};

/** Counts values of one sort in each walk, and names some. */
export class Tally {
  private readonly paths = new Set<string>();
  private readonly names = new Set<string>();
  private count = 0;
  private most = 0;

  begin(): void {
    this.count = 0;
  }

  add(visit: Visit | undefined, step?: Step): void {
    const isAmongFirst = ++this.count > this.most && this.count <= FIRST_PATHS;
    this.most = Math.max(this.most, this.count);
    if (this.names.size >= MOST_PATHS) return;
    // A thousand callbacks of one name must not hide the one that has another.
    const name = nameOf(step) ?? nameOf(visit?.step) ?? '';
    if (!isAmongFirst && this.names.has(name)) return;
    this.names.add(name);
    this.paths.add(pathOf(visit, step));
  }

  /** Such as `2 values`, and `a.f, b.g`. */
  describe(noun: string): { count: string; paths: string } | undefined {
    const { most, paths } = this;
    if (most === 0) return undefined;
    return {
      count: `${formatCount(most)} ${noun}${most === 1 ? '' : 's'}`,
      paths: [...paths].join(', ') + (most > paths.size ? ' and more' : ''),
    };
  }
}

/** Adds the fields of an object that the encoder passes over. `hashed` are the keys that it saw. */
export function findHiddenFields(visit: Visit, kind: Kind, hashed: string[], tally: Tally): void {
  const { object, scope } = visit;
  const length = itemCount(object);
  if (length > LONGEST_SEARCHED_ARRAY) return;
  const seen = new Set<PropertyKey>(hashed);
  const prototype = Object.getPrototypeOf(object) as object | null;
  for (const key of [...Reflect.ownKeys(object), ...inheritedKeys(object, prototype)]) {
    const name = String(key);
    if (seen.has(key) || BUILT_IN_KEYS[kind]?.test(name)) continue;
    if (length > 0 && isIndex(name)) continue;
    if (!scope.child(name).isIgnored) tally.add(visit, name);
  }
  if (hasPrivateFields(prototype) && !scope.child('#private').isIgnored)
    tally.add(visit, '#private');
}

export function isIndex(key: string): boolean {
  return key === String(Number(key) >>> 0);
}

function nameOf(step: Step | undefined): string | undefined {
  return typeof step === 'string' ? step : undefined;
}

function itemCount(object: object): number {
  const isList = Array.isArray(object) || ArrayBuffer.isView(object);
  return isList ? ((object as { length?: number }).length ?? 0) : 0;
}

/**
 * The data of a template, as in `Object.create(unitType)`. What a class's prototype holds is code.
 */
function inheritedKeys(object: object, prototype: object | null): string[] {
  if (!prototype || Object.hasOwn(prototype, 'constructor')) return [];
  return Object.entries(Object.getOwnPropertyDescriptors(prototype))
    .filter(([, field]) => 'value' in field && typeof field.value !== 'function')
    .map(([key]) => key)
    .filter((key) => !Object.hasOwn(object, key));
}

const privateClasses = new WeakMap<object, boolean>();

/** Only a class's source tells. */
function hasPrivateFields(prototype: object | null): boolean {
  if (!prototype || isPlainPrototype(prototype)) return false;
  let hasThem = privateClasses.get(prototype);
  if (hasThem === undefined) {
    const type: unknown = prototype.constructor;
    const source = typeof type === 'function' ? Function.prototype.toString.call(type) : '';
    hasThem =
      /\.#[\w$]+(?![\w$(])/.test(source) ||
      hasPrivateFields(Object.getPrototypeOf(prototype) as object | null);
    privateClasses.set(prototype, hasThem);
  }
  return hasThem;
}
