import { replace } from './ambient.ts';
import type { PendingTimer } from '../contract/run.ts';

type Schedule = (...args: unknown[]) => unknown;

/** Functions that clear each other's timers share a row. */
export const FAMILIES = [
  { setters: ['setTimeout', 'setInterval'], clearers: ['clearTimeout', 'clearInterval'] },
  { setters: ['requestAnimationFrame'], clearers: ['cancelAnimationFrame'] },
  { setters: ['requestIdleCallback'], clearers: ['cancelIdleCallback'] },
];

const MOST_REPORTED = 100;

/** Steps run without waiting, so a scene's timer may never get its turn. Returns the function that lists those still pending. */
export function watchTimers(): () => PendingTimer[] {
  const pending = new Map<string, { name: string; origin: Error }>();
  FAMILIES.forEach(({ setters, clearers }, family) => {
    // Node's timers are objects that convert to their ids.
    const keyOf = (timer: unknown): string => `${family} ${Number(timer)}`;
    for (const name of setters) {
      intercept(globalThis, name, (set, [callback, ...rest]) => {
        if (typeof callback !== 'function') return set(callback, ...rest);
        const fire = function (this: unknown, ...args: unknown[]): unknown {
          if (name !== 'setInterval') pending.delete(keyOf(timer));
          return Reflect.apply(callback, this, args);
        };
        const timer = set(fire, ...rest);
        pending.set(keyOf(timer), { name, origin: new Error() });
        return timer;
      });
    }
    for (const name of clearers) {
      intercept(globalThis, name, (clear, [timer]) => {
        pending.delete(keyOf(timer));
        return clear(timer);
      });
    }
  });
  return () =>
    [...pending.values()]
      .slice(0, MOST_REPORTED)
      .map(({ name, origin }) => ({ name, stack: origin.stack ?? '' }));
}

/** A proxy keeps the function's own properties, which `util.promisify` reads. */
export function intercept(
  owner: object,
  name: string,
  call: (original: Schedule, args: unknown[]) => unknown,
): void {
  const original = Reflect.get(owner, name) as Schedule | undefined;
  if (original)
    replace(
      owner,
      name,
      new Proxy(original, { apply: (_target, _self, args) => call(original, args) }),
    );
}
