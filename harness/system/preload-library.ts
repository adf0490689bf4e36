import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { PlatformError } from '../contract/errors.ts';
import { adviseInstalling, GCC } from './install-advice.ts';
import { packageFolder } from './installation.ts';

/**
 * Compiles one of the package's `preload/NAME.c`, for LD_PRELOAD, and gives the library's path. It
 * is built where it is used, since it must fit that machine's C library.
 */
export async function buildPreloadLibrary(
  name: string,
  tempFolder: string,
  signal: AbortSignal,
  { compiler = 'cc', flags = [] }: { compiler?: string; flags?: readonly string[] } = {},
): Promise<string> {
  if (process.platform !== 'linux')
    throw new PlatformError('it needs LD_PRELOAD, which only Linux has');
  const library = join(mkdtempSync(join(tempFolder, 'preload-')), `${name}.so`);
  const source = join(packageFolder, 'preload', `${name}.c`);
  const { failed, stderr } = await execa(
    compiler,
    ['-O2', '-shared', '-fPIC', ...flags, source, '-o', library, '-ldl'],
    { reject: false, cancelSignal: signal },
  );
  if (!failed) return library;
  throw new PlatformError(
    `it needs a C compiler named ${compiler}${stderr ? `, which failed: ${stderr.split('\n')[0]}` : ''}`,
    adviseInstalling(GCC),
  );
}
