// Which packages a build used, and which of them the repository says have moved.
import { readFileSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { parse } from 'jsonc-parser';
import { ancestors, isFile, isInside } from '../../system/folders.ts';
import { unique } from '../../system/lists.ts';
import type { LoadedScene } from '../lab.ts';
import { listInputs } from './copy.ts';
import { diffWholeFiles, listChangedFiles, type Revision } from './git.ts';
import { LOCK_FILES } from './managers.ts';

const PACKAGE_FOLDER = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)(?=\/)/;
const NAME = /(@[\w.-]+\/)?\w[\w.-]*/g;

export interface Package {
  name: string;
  folder: string;
}

export function listPackages(scene: LoadedScene): Package[] {
  const byFolder = new Map<string, Package>();
  for (const path of listInputs(scene)) {
    const [folder, name] = PACKAGE_FOLDER.exec(path.replaceAll('\\', '/')) ?? [];
    if (folder && name) byFolder.set(folder, { name, folder: normalize(folder) });
  }
  return [...byFolder.values()];
}

export function namesOf(packages: readonly Package[]): string[] {
  return unique(packages.map(({ name }) => name));
}

export function readManifest(folder: string, key: 'name' | 'version'): string | undefined {
  const path = join(folder, 'package.json');
  if (!isFile(path)) return undefined;
  const value = (parse(readFileSync(path, 'utf8')) as Record<string, unknown> | null)?.[key];
  return typeof value === 'string' ? value : undefined;
}

interface Moves {
  /** Every word that may name a package which has moved since the revision. */
  names: Set<string>;
  /** A package file or a lock file has changed. */
  hasNewManifests: boolean;
}

export async function findMoves(revision: Revision): Promise<Moves> {
  const diff = await diffWholeFiles(revision, ['package.json', ...LOCK_FILES]);
  const words = listChangedEntries(diff).join('\n').replaceAll('node_modules/', ' ').match(NAME);
  // Some managers install a `file:` folder as a copy, and no lock file shows a change in it.
  const folders = unique(
    (await listChangedFiles(revision)).flatMap((path) => ancestors(dirname(path))),
  );
  const edited = folders
    .filter((folder) => isInside(folder, revision.top))
    .flatMap((folder) => readManifest(folder, 'name') ?? []);
  return { names: new Set([...(words ?? []), ...edited]), hasNewManifests: diff !== '' };
}

/**
 * The changed lines, and those that they are indented under: every kind of lock file gives a
 * package's version and checksum below its name.
 */
function listChangedEntries(diff: string): string[] {
  const changed = new Set<string>();
  const outer: { depth: number; text: string }[] = [];
  for (const [, mark, indent = '', text = ''] of diff.matchAll(/^([ +-])([ \t]*)(\S.*)/gm)) {
    while ((outer.at(-1)?.depth ?? -1) >= indent.length) outer.pop();
    outer.push({ depth: indent.length, text });
    if (mark !== ' ') for (const line of outer) changed.add(line.text);
  }
  return [...changed];
}
