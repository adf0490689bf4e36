import { replace, replaceMath } from '../ambient.ts';
import type { FunctionKind } from '../../contract/taps.ts';
import { tapLocale } from './locale.ts';
import type { Answer } from './results.ts';

/** A bundle built for the purpose calls this global in place of each `**`. */
export const POWER_GLOBAL = '__samesimPower';

/** Passes every call of these kinds of function through `answer`. */
export function tapFunctions(kinds: readonly FunctionKind[], answer: Answer): void {
  if (kinds.includes('math')) tapMath(answer);
  if (kinds.includes('locale')) tapLocale(answer, kinds.includes('dateText'));
  if (kinds.includes('sort')) tapSort(answer);
}

function tapMath(answer: Answer): void {
  const text = (value: unknown): string => (Object.is(value, -0) ? '-0' : String(value));
  replaceMath((name, original) => (...args) => {
    // As a callback of map(), a function gets arguments that it ignores.
    const used = (name === 'Math.hypot' ? args : args.slice(0, original.length)).map(Number);
    return Number(
      answer('math', name, `${name}(${used.map(text).join(', ')})`, text(original(...used))),
    );
  });
  replace(globalThis, POWER_GLOBAL, (base: number, exponent: number) => {
    const own: unknown = base ** exponent;
    return typeof own === 'number'
      ? Number(answer('math', '**', `${text(base)} ** ${text(exponent)}`, text(own)))
      : own;
  });
}

type Comparator = (a: unknown, b: unknown) => number;

/** A sort's result is the order that it chose. Engines differ in it only when the comparator is inconsistent. */
function tapSort(answer: Answer): void {
  const nativeSort = Array.prototype.sort;
  let sortCount = 0;
  const sort = function (this: unknown[], compare?: Comparator): unknown[] {
    if (typeof compare !== 'function' || !Array.isArray(this) || this.includes(undefined))
      return nativeSort.call(this, compare) as unknown[];
    const items = [...this];
    const call = `sort number ${++sortCount}, of ${items.length} items`;
    const own = nativeSort
      .call([...items.keys()], (a: number, b: number) => compare(items[a], items[b]))
      .join();
    if (items.length > 0)
      answer('sort', 'Array.prototype.sort', call, own)
        .split(',')
        .forEach((from, to) => (this[to] = items[Number(from)]));
    return this;
  };
  replace(Array.prototype, 'sort', sort);
  if (!('toSorted' in Array.prototype)) return;
  replace(Array.prototype, 'toSorted', function (this: unknown[], compare?: Comparator) {
    return sort.call(Array.from(this), compare);
  });
}
