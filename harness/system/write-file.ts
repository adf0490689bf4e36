import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UsageError } from '../contract/errors.ts';
import { retryWhileBusy } from './busy.ts';
import { causeOf } from './errors.ts';
import { isRunning } from './process-group.ts';

const TEMPORARY_NAME = /^\..+\.(?:(\d+)-)?[\da-f]{12}\.tmp$/s;

/**
 * Leaves the old file or the whole new one, whenever the process dies or the disk fills.
 * It is synchronous so that Ctrl-C cannot come between the write and the clean-up.
 * The libraries for this miss a short write, and on a full disk put half a file in the old one's
 * place.
 */
export function writeFileAtomically(
  path: string,
  contents: string | Uint8Array,
  { outlivesPowerCut = false } = {},
): void {
  const target = followLink(path);
  const temporary = join(
    dirname(target),
    `.${basename(target).slice(0, 40)}.${process.pid}-${randomBytes(6).toString('hex')}.tmp`,
  );
  try {
    mkdirSync(dirname(target), { recursive: true });
    try {
      writeFileSync(temporary, contents, { flush: outlivesPowerCut });
      retryWhileBusy(() => renameSync(temporary, target));
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch (error) {
    const ifOpen = process.platform === 'win32' ? ' Close any program that has it open.' : '';
    throw new UsageError(
      `${path} cannot be written (${causeOf(error)}), and is as it was.${ifOpen} Check the free space and the folder's permissions.`,
    );
  }
}

/** Removes what writers that were killed outright left in `folder`. */
export function removeAbandonedWrites(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const [isTemporary, pid] = TEMPORARY_NAME.exec(name) ?? [];
      if (isTemporary && !(pid && isRunning(Number(pid))))
        rmSync(join(folder, name), { force: true });
    }
  } catch {
    // They harm no check, and a write that fails will say why.
  }
}

function followLink(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}
