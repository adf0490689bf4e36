import { basename, dirname } from 'node:path';
import { unique } from '../../system/lists.ts';

/** A file with one of these stems can steer the resolution of any import that passes its folder. */
const STEERING_STEMS = ['package', 'tsconfig', 'jsconfig', 'node_modules', 'index', 'pnp'];

/** What a build depends on: the files that it read, and the names that it may have looked for, found or not. */
export interface Dependencies {
  files: string[];
  /** By folder, the stems of those names. A new `a.ts` can take the place of `a.js`, or of `a/index.js`. */
  lookups: Map<string, Set<string>>;
}

/** Notes that a build may have looked at `path`, with any ending, and so at every folder on the way there. */
export function addLookup(dependencies: Dependencies, path: string): void {
  const { lookups } = dependencies;
  const folder = dirname(path);
  if (folder === path) return;
  const isNew = !lookups.has(folder);
  const stems = lookups.get(folder) ?? new Set(STEERING_STEMS);
  lookups.set(folder, stems.add(stemOf(basename(path))));
  if (isNew) addLookup(dependencies, folder);
}

export function joinDependencies(a: Dependencies, b: Dependencies): Dependencies {
  const lookups = new Map(a.lookups);
  for (const [folder, stems] of b.lookups)
    lookups.set(folder, new Set([...(lookups.get(folder) ?? []), ...stems]));
  return { files: unique([...a.files, ...b.files]), lookups };
}

/** It is the same for names that a file system may take for one. */
export function stemOf(name: string): string {
  return /^\.?([^.?#]*)/.exec(name.normalize().toLowerCase())?.[1] ?? '';
}
