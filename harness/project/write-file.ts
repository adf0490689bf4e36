import { randomBytes } from 'node:crypto';
import { mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf, UsageError } from '../errors.ts';

/**
 * Leaves the old file or the whole new one, whenever the process dies or the disk fills.
 * It is synchronous so that Ctrl-C cannot come between the write and the clean-up.
 */
export function writeFileAtomically(path: string, contents: string | Uint8Array, { outlivesPowerCut = false } = {}): void {
  const target = followLink(path);
  const temporary = join(dirname(target), `.${basename(target).slice(0, 40)}.${randomBytes(6).toString('hex')}.tmp`);
  try {
    mkdirSync(dirname(target), { recursive: true });
    try {
      writeFileSync(temporary, contents, { flush: outlivesPowerCut });
      renameSync(temporary, target);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch (error) {
    const cause = messageOf(error).replace(/, \w+ '.*/, '');
    throw new UsageError(`${path} cannot be written (${cause}), and is as it was. Check the free space and the folder's permissions.`);
  }
}

function followLink(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}
