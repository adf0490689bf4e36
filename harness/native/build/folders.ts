// The folders of a native build, in the project's `.samesim/native/`.
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { hasCode } from '../../errors.ts';
import { isRunning } from '../process-group.ts';

const LOCK_POLL_MS = 100;

/** Gives the folder to build in. A project that cannot be written to builds in `tempFolder`, from nothing each time. */
export function buildsFolder(projectRoot: string, tempFolder: string): string {
  const folder = join(projectRoot, '.samesim', 'native');
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, '.gitignore'), '*\n');
    return folder;
  } catch {
    return tempFolder;
  }
}

/** An empty `{out}` that no other command shares. It also removes those that killed commands left. */
export function createOutFolder(parent: string): string {
  for (const name of readdirSync(parent)) {
    const pid = /^out-(\d+)-/.exec(name)?.[1];
    if (pid !== undefined && !isRunning(Number(pid))) removeFolder(join(parent, name));
  }
  return mkdtempSync(join(parent, `out-${process.pid}-`));
}

export function removeFolder(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 5 });
}

/** Does `build` while no other command uses this `{work}` folder. */
export async function withWorkFolder(work: string, signal: AbortSignal, build: () => Promise<void>): Promise<void> {
  mkdirSync(work, { recursive: true });
  let loss: Error | undefined;
  let release: (() => Promise<void>) | undefined;
  while (!release) {
    release = await lock(work, { onCompromised: (error) => (loss = error) }).catch((error: unknown) => {
      if (!hasCode(error, 'ELOCKED')) throw error;
      return delay(LOCK_POLL_MS, undefined, { signal });
    });
  }
  try {
    await build();
  } finally {
    if (!loss) await release();
  }
  // Another command may have built other sources there meanwhile.
  if (loss) return withWorkFolder(work, signal, build);
}
