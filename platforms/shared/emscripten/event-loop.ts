import { replace } from '../../../harness/probe/ambient.ts';
import { createTaskQueue } from '../browser/page/task-queue.ts';

const FRAME_MS = 1000 / 60;

export const { setTimeout: setRealTimeout, clearTimeout: clearRealTimeout } = globalThis;

interface Timer {
  id: number;
  dueMs: number;
  callback: () => void;
}

/**
 * Makes timeouts and animation frames come in their order, with no wait. The clocks jump by the time
 * that was saved, so that a loop that steps by the clock keeps up. They still run, so that a result
 * that depends on them differs. Each callback goes through `run`. Gives the count of those pending.
 */
export function skipWaits(run: (callback: () => void) => void): () => number {
  const nextTask = chooseTaskQueue();
  const [realNow, realDate] = [performance.now.bind(performance), Date.now];
  let timers: Timer[] = [];
  let lastId = 0;
  let skippedMs = 0;
  const now = (): number => realNow() + skippedMs;

  const fireNext = (): void => {
    const timer = timers.shift();
    if (!timer) return;
    skippedMs += Math.max(0, timer.dueMs - now());
    run(timer.callback);
  };
  const add = (callback: () => void, delayMs: number): number => {
    timers.push({ id: ++lastId, dueMs: now() + delayMs, callback });
    timers.sort((a, b) => a.dueMs - b.dueMs);
    void nextTask().then(fireNext);
    return lastId;
  };
  const remove = (id: number): void => {
    timers = timers.filter((timer) => timer.id !== id);
  };

  Object.assign(globalThis, {
    setTimeout: (callback: (...args: unknown[]) => void, delayMs = 0, ...args: unknown[]) =>
      add(() => callback(...args), Number(delayMs) || 0),
    requestAnimationFrame: (callback: FrameRequestCallback) => add(() => callback(now()), FRAME_MS),
    clearTimeout: remove,
    cancelAnimationFrame: remove,
  });
  replace(performance, 'now', now);
  replace(Date, 'now', () => realDate() + Math.floor(skippedMs));
  return () => timers.length;
}

/** A browser delays a timeout of 0, and jsc has nothing else. */
function chooseTaskQueue(): () => Promise<void> {
  const { setImmediate } = globalThis as { setImmediate?: (callback: () => void) => void };
  if (setImmediate) return () => new Promise((resolve) => setImmediate(resolve));
  if ('MessageChannel' in globalThis) return createTaskQueue();
  return () => new Promise((resolve) => setRealTimeout(resolve, 0));
}
