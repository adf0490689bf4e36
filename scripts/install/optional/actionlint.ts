import { join } from 'node:path';
import which from 'which';
import { condaInstall, condaPrefix } from '../conda.ts';

/** The tests check the GitHub workflows with it. */
export default async function installActionlint(): Promise<void> {
  if (findActionlint() === null) await condaInstall('actionlint');
}

export function findActionlint(): string | null {
  return (
    which.sync('actionlint', { nothrow: true }) ??
    which.sync(join(condaPrefix('actionlint'), 'bin', 'actionlint'), { nothrow: true })
  );
}
