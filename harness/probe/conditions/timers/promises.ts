import { replace } from '../../ambient.ts';
import { nodeModule } from '../../node-modules.ts';
import { timerQueue } from './queue.ts';

type Sleep = (delayMs?: number, value?: unknown, options?: object) => Promise<unknown>;

/** `node:timers/promises` does not go through setTimeout. `util.promisify(setTimeout)` gives its function. */
export function queuePromiseTimers(): void {
  const timers = nodeModule<{ setTimeout: Sleep; scheduler: object }>('timers/promises');
  if (!timers) return;
  const { setTimeout: realSleep } = timers;
  const sleep: Sleep = (delayMs, value, options) =>
    new Promise((resolve, reject) => {
      const timer = {
        delayMs: Number(delayMs) || 0,
        fire() {
          timerQueue.remove(timer);
          const { signal } = (options ?? {}) as { signal?: AbortSignal };
          if (!signal?.aborted) resolve(value);
        },
      };
      timerQueue.start(timer);
      void realSleep(delayMs, value, options)
        .then(resolve, reject)
        .then(() => timerQueue.remove(timer));
    });
  replace(timers, 'setTimeout', sleep);
  replace(timers, 'setInterval', async function* (...args: Parameters<Sleep>) {
    for (;;) yield await sleep(...args);
  });
  replace(timers.scheduler, 'wait', (delayMs: number, options?: object) =>
    sleep(delayMs, undefined, options),
  );
}
