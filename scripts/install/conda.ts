import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { cacheFolder } from '../../platforms/shared/cache-folder.ts';
import { say } from './apt.ts';

/**
 * Where a conda-forge package goes, in the user's cache folder. It has the usual bin/ and include/.
 */
export function condaPrefix(name: string): string {
  return join(cacheFolder(), 'conda', name);
}

/**
 * Installs a package from conda-forge, if it is missing. Without micromamba it says so, and the
 * tests that need the package fail in CI.
 */
export async function condaInstall(name: string): Promise<void> {
  const prefix = condaPrefix(name);
  const mark = join(prefix, '.installed');
  if (existsSync(mark)) return;
  if (which.sync('micromamba', { nothrow: true }) === null)
    return say(`${name} is NOT installed: it needs micromamba on PATH`);
  say(`installing ${name} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  await execa(
    'micromamba',
    ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', name],
    { stdin: 'ignore' },
  );
  writeFileSync(mark, '');
}
