import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ancestors, isFile } from '../system/folders.ts';
import { packageFolder } from '../system/installation.ts';

/** One of the user's own packages: the project's, or else the one installed with samesim. */
export function findPeer(
  root: string,
  name: string,
): { folder: string; version: string } | undefined {
  const manifest = [...ancestors(root), ...ancestors(packageFolder)]
    .map((folder) => join(folder, 'node_modules', name, 'package.json'))
    .find(isFile);
  if (manifest === undefined) return undefined;
  const { version } = JSON.parse(readFileSync(manifest, 'utf8')) as { version: string };
  return { folder: dirname(manifest), version };
}
