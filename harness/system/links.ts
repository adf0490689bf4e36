import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UsageError } from '../contract/errors.ts';
import { hasCode } from './errors.ts';

/**
 * A link that leads nowhere looks like no file at all, and what it stood for would go unchecked.
 */
export function refuseDanglingLink(path: string, label: string): void {
  if (existsSync(path) || !isLink(path)) return;
  throw new UsageError(
    `${label} is a link to ${readlinkSync(path)}, which does not exist. Restore that, or remove the link.`,
  );
}

/** Where `path` leads through every link, whether or not anything is there yet. */
export function realLocation(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (!hasCode(error, 'ENOENT') || dirname(path) === path) return path;
    const folder = realLocation(dirname(path));
    return isLink(path)
      ? realLocation(resolve(folder, readlinkSync(path)))
      : join(folder, basename(path));
  }
}

function isLink(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true;
}
