import { createHash } from 'node:crypto';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

const PACKAGES = fileURLToPath(new URL('packages', import.meta.url));

/** Lets files below `folder` import the packages that are too heavy for every checkout. */
export async function linkPackages(folder: string): Promise<void> {
  const modules = join(PACKAGES, 'node_modules');
  const mark = join(modules, '.samesim-lock-hash');
  const lock = readFileSync(join(PACKAGES, 'package-lock.json'));
  const lockHash = createHash('sha256').update(lock).digest('hex');
  if (!existsSync(mark) || readFileSync(mark, 'utf8') !== lockHash) {
    console.error("bench: installing the benchmarks' own packages");
    // Standard output is left to the table.
    await execa('npm', ['ci', '--ignore-scripts'], { cwd: PACKAGES, stdout: 2, stderr: 2 });
    writeFileSync(mark, lockHash);
  }
  symlinkSync(modules, join(folder, 'node_modules'), 'junction');
}

/** The path of a file that needs those packages, and so runs only once copied into a project. */
export function fixture(name: string): string {
  return fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
}
