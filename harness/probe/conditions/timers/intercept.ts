// Each timer keeps its real one, so a hook that awaits it gets it as in a plain run.
import { replace } from '../../ambient.ts';
import { FAMILIES, intercept } from '../../timers.ts';
import { nodeModule, updateNamedImports } from '../../node-modules.ts';
import { queuePromiseTimers } from './promises.ts';
import { timerQueue, type QueuedTimer } from './queue.ts';

const IDLE_MS = 1;

// Taken before the scene can replace it.
const realNow = performance.now.bind(performance);

/** What the browser passes to the callbacks that have no delay. */
const FRAME_ARGUMENTS: Partial<Record<string, () => unknown>> = {
  requestAnimationFrame: realNow,
  requestIdleCallback() {
    const endMs = realNow() + IDLE_MS;
    return { didTimeout: false, timeRemaining: () => Math.max(0, endMs - realNow()) };
  },
};

/** The pending timers of functions that clear each other's, by id. */
type Family = Map<number, QueuedTimer>;

/** Node's `refresh()` restarts a timer that has fired, and not one that was cleared. */
const cleared = new WeakSet<object>();

/** Enters every timer that is set from now on in `timerQueue`. */
export function queueTimers(): void {
  const owners = [globalThis, nodeModule('timers')].filter((owner) => owner !== undefined);
  for (const { setters, clearers } of FAMILIES) {
    const family: Family = new Map();
    for (const owner of owners) {
      for (const name of setters)
        intercept(owner, name, (set, args) => setTimer(name, set, args, family));
      for (const name of clearers) {
        intercept(owner, name, (clear, [handle]) => {
          cancel(handle, family);
          return clear(handle);
        });
      }
    }
  }
  queuePromiseTimers();
  updateNamedImports();
}

function setTimer(
  name: string,
  set: (...args: unknown[]) => unknown,
  [callback, ...rest]: unknown[],
  family: Family,
): unknown {
  if (typeof callback !== 'function') return set(callback, ...rest);
  // The queue and the real timer both call this, and a timeout goes to the first.
  const run = (args: unknown[]): void => {
    if (!timerQueue.remove(timer)) return;
    if (name === 'setInterval') timerQueue.start(timer);
    else family.delete(Number(handle));
    Reflect.apply(callback, typeof handle === 'object' ? handle : globalThis, args);
  };
  const frameArgument = FRAME_ARGUMENTS[name];
  const timer: QueuedTimer = {
    delayMs: frameArgument ? 0 : Number(rest[0]) || 0,
    fire: () => run(frameArgument ? [frameArgument()] : rest.slice(1)),
  };
  const handle = set((...args: unknown[]) => run(args), ...rest);
  const start = (): void => {
    family.set(Number(handle), timer);
    timerQueue.start(timer);
  };
  start();
  if (typeof handle === 'object' && handle !== null) {
    for (const method of ['close', Reflect.get(Symbol, 'dispose') as symbol])
      follow(handle, method, () => cancel(handle, family));
    follow(handle, 'refresh', () => {
      if (!cleared.has(handle)) start();
    });
  }
  return handle;
}

function cancel(handle: unknown, family: Family): void {
  const timer = family.get(Number(handle));
  if (timer) timerQueue.remove(timer);
  family.delete(Number(handle));
  if (typeof handle === 'object' && handle !== null) cleared.add(handle);
}

/** Node's timer objects can be cleared and restarted through their own methods. */
function follow(handle: object, name: string | symbol, onCall: () => void): void {
  const method: unknown = Reflect.get(handle, name);
  if (typeof method !== 'function') return;
  replace(handle, name, (): unknown => {
    onCall();
    return Reflect.apply(method, handle, []) as unknown;
  });
}
