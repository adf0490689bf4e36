import { setTimeout as delay } from 'node:timers/promises';

const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 500;

/** Looks until there is something to find, and at least once. Resolves to undefined when the time is up. */
export async function poll<Found>(look: () => Promise<Found | undefined>, waitMs: number, signal: AbortSignal): Promise<Found | undefined> {
  const endMs = performance.now() + waitMs;
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
    const found = await look();
    if (found !== undefined || performance.now() >= endMs) return found;
    await delay(pauseMs, undefined, { signal });
  }
}

/** Stops waiting for `work`, which may never settle, when the signal aborts. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(new Error('it was stopped'));
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}

/** Stops waiting for `work` when the time is up, and rejects with `late`. */
export function withDeadline<Result>(work: Promise<Result>, waitMs: number, late: Error): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(late), waitMs).unref();
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
