import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { globSync } from 'tinyglobby';
import { ancestors, isInPackage, isInside } from '../../system/folders.ts';
import { realLocation } from '../../system/links.ts';
import type { BuildOptions } from '../builder.ts';

/**
 * Links the original's installed packages into the copy. A plugin would not do, since Node itself
 * resolves what the Vite config imports. A workspace's own packages still come from the copy.
 */
export function linkPackages({ copy, original }: NonNullable<BuildOptions['packagesFrom']>): void {
  const targetOf = (installed: string): string => {
    const path = realLocation(installed);
    const inner = relative(original, path);
    const isOwn = isInside(path, original) && !isInPackage(inner) && existsSync(join(copy, inner));
    return isOwn ? join(copy, inner) : path;
  };
  const link = (from: string, to: string): void => {
    for (const name of listPackages(join(from, 'node_modules'))) {
      const path = join(to, 'node_modules', name);
      const target = targetOf(join(from, 'node_modules', name));
      if (existsSync(path) || !existsSync(target)) continue;
      mkdirSync(dirname(path), { recursive: true });
      symlinkSync(target, path, 'junction');
    }
  };
  const manifests = globSync('*/**/package.json', {
    cwd: copy,
    ignore: '**/node_modules/**',
    followSymbolicLinks: false,
  });
  for (const folder of manifests.map(dirname)) link(join(original, folder), join(copy, folder));
  for (const folder of ancestors(original)) link(folder, copy);
}

function listPackages(folder: string): string[] {
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) =>
      name.startsWith('@')
        ? readdirSync(join(folder, name)).map((inner) => join(name, inner))
        : name,
    );
}
