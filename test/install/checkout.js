import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { repository } from '../support/project.js';

/** Copies the checkout as git sees it, so that packing does not rebuild the dist/ that other tests are using. */
export async function copyCheckout(folder) {
  const { stdout } = await execa(
    'git',
    ['ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    { cwd: repository },
  );
  const files = stdout.split('\0').filter((name) => name && existsSync(join(repository, name)));
  for (const file of files) cpSync(join(repository, file), join(folder, file));
}
