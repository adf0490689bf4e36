import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PlatformError } from '../../harness/contract/errors.ts';
import { createScratchFolder, removeFolder } from '../../harness/system/folders.ts';

/** Something that `samesim install` puts into the cache folder. */
export interface CachePart {
  title: string;
  target: string;
  /** Without these files, from `target`, the part is not whole. */
  needs: string[];
  /** Makes it somewhere in an empty folder, and gives its path there. */
  make(scratch: string, signal?: AbortSignal): Promise<string>;
}

export function isWhole({ target, needs }: CachePart, path = target): boolean {
  return needs.every((file) => existsSync(join(path, file)));
}

/** The part appears under its name only once it is whole. */
export async function installPart(part: CachePart, signal?: AbortSignal): Promise<void> {
  const { title, target, needs } = part;
  mkdirSync(dirname(target), { recursive: true });
  const scratch = createScratchFolder(dirname(target), 'partial');
  try {
    const made = await part.make(scratch, signal);
    if (!isWhole(part, made))
      throw new PlatformError(
        `${title} came without ${needs.map((file) => file || basename(target)).join(' or ')}`,
        'Check the network and the free space, and run it again.',
      );
    // Another installation may have got there first.
    if (isWhole(part)) return;
    removeFolder(target);
    renameSync(made, target);
  } finally {
    removeFolder(scratch);
  }
}
