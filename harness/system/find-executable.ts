import { resolve } from 'node:path';
import which from 'which';
import { PlatformError } from '../contract/errors.ts';

export interface ExecutableSearch {
  /** Such as `Chromium`. */
  title: string;
  /** The platform's `path` setting, from the project's root. */
  configured: string | undefined;
  projectRoot: string;
  /** An environment variable that overrides the setting. */
  variable?: string;
  /** Names to look for on PATH, and whole paths, in order. */
  candidates: readonly string[];
  /** How to install it. */
  remedy: string;
}

/** Gives an absolute path. One that the user gave is never passed over for another. */
export function findExecutable({
  title,
  configured,
  projectRoot,
  variable,
  candidates,
  remedy,
}: ExecutableSearch): string {
  const fromVariable = variable && process.env[variable];
  const given = fromVariable || configured;
  if (given !== undefined) {
    const found = which.sync(
      /[\\/]/.test(given) ? resolve(fromVariable ? '.' : projectRoot, given) : given,
      { nothrow: true },
    );
    const source = fromVariable ? variable : 'the path in platformSettings';
    if (found === null)
      throw new PlatformError(
        `${title} is not at ${given}, where ${source} points`,
        `Correct or remove ${source}.`,
      );
    return resolve(found);
  }
  for (const candidate of candidates) {
    const found = which.sync(candidate, { nothrow: true });
    if (found !== null) return resolve(found);
  }
  throw new PlatformError(
    `${title} was not found`,
    `${remedy}${variable ? ` Or set ${variable} to its path.` : ''}`,
  );
}
