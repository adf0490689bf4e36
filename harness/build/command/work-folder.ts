import { mkdirSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { hasCode } from '../../system/errors.ts';

const LOCK_POLL_MS = 100;

/** Does `build` while no other command uses this `{work}` folder. */
export async function withWorkFolder(
  work: string,
  signal: AbortSignal,
  build: () => Promise<void>,
): Promise<void> {
  mkdirSync(work, { recursive: true });
  let loss: Error | undefined;
  let release: (() => Promise<void>) | undefined;
  while (!release) {
    release = await lock(work, { onCompromised: (error) => (loss = error) }).catch(
      (error: unknown) => {
        if (!hasCode(error, 'ELOCKED')) throw error;
        return delay(LOCK_POLL_MS, undefined, { signal });
      },
    );
  }
  try {
    await build();
  } finally {
    if (!loss) await release();
  }
  // Another command may have built other sources there meanwhile.
  if (loss) return withWorkFolder(work, signal, build);
}
