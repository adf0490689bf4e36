import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { onExit } from 'signal-exit';
import { UsageError } from '../contract/errors.ts';
import { retryWhileBusy } from './busy.ts';
import { causeOf, messageOf } from './errors.ts';
import { isRunning } from './process-group.ts';

/**
 * Makes a temporary folder, and gives the function that removes it. It also goes if the process
 * exits first.
 */
export function createTempFolder(): { path: string; remove: () => void } {
  let path: string;
  try {
    path = mkdtempSync(join(tmpdir(), 'samesim-'));
  } catch (error) {
    throw new UsageError(
      `No temporary folder can be made: ${messageOf(error)}. Free some space, or point ${process.platform === 'win32' ? 'TEMP' : 'TMPDIR'} elsewhere.`,
    );
  }
  const forget = onExit(() => removeFolder(path));
  return {
    path,
    remove() {
      removeFolder(path);
      forget();
    },
  };
}

/**
 * Makes a folder in `parent` for this process alone, and removes those with this prefix that killed
 * processes left.
 */
export function createScratchFolder(parent: string, prefix: string): string {
  for (const name of readdirSync(parent)) {
    const [start, pid] = name.split('-');
    if (start === prefix && !isRunning(Number(pid))) removeFolder(join(parent, name));
  }
  return mkdtempSync(join(parent, `${prefix}-${process.pid}-`));
}

/** Makes a folder that git does not see. Gives false if it cannot be written to. */
export function createIgnoredFolder(path: string): boolean {
  try {
    mkdirSync(path, { recursive: true });
    writeFileSync(join(path, '.gitignore'), '*\n');
    return true;
  } catch {
    return false;
  }
}

/** For clean-up, whose failure must not take a verdict's place. It says what it had to leave. */
export function removeFolder(path: string): void {
  try {
    retryWhileBusy(() => rmSync(path, { recursive: true, force: true }));
  } catch (error) {
    console.error(
      `samesim left ${JSON.stringify(path)} behind: ${causeOf(error)}. You can delete it.`,
    );
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function isInside(path: string, folder: string): boolean {
  const inner = relative(folder, path);
  return inner.split(sep)[0] !== '..' && !isAbsolute(inner);
}

export function isInPackage(path: string): boolean {
  return path.split(/[\\/]/).includes('node_modules');
}

/** The folder itself comes first. */
export function ancestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))];
}
