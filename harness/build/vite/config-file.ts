import { join } from 'node:path';
import { UsageError } from '../../contract/errors.ts';
import { CONFIG_FILE_NAME } from '../../project/config.ts';
import { isFile } from '../../system/folders.ts';

/** In the order in which Vite tries them. */
const NAMES = ['js', 'mjs', 'ts', 'cjs', 'mts', 'cts'].map((ending) => `vite.config.${ending}`);

/** The name of the folder's Vite config, if it has one. */
export function findViteConfig(folder: string): string | undefined {
  return NAMES.find((name) => isFile(join(folder, name)));
}

/** Adds the likely way out to another bundler's failure in a Vite project. */
export function withViteAdvice(error: unknown, root: string): unknown {
  const config = findViteConfig(root);
  if (!(error instanceof UsageError) || config === undefined) return error;
  const failure = error.message.replace(/\.?$/, '.');
  error.message = `${failure} To build with ${config} instead, set "builder": "vite" in ${CONFIG_FILE_NAME}.`;
  return error;
}
