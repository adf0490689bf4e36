import { mkdtempSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../contract/errors.ts';
import { LIMITS } from '../contract/limits.ts';
import { projectPath } from '../project/project.ts';
import { messageOf } from '../system/errors.ts';
import { hashAsSource, hashBytes } from '../system/hash.ts';
import { realLocation, refuseDanglingLink } from '../system/links.ts';
import { formatCount } from '../system/words.ts';
import type { BuildContext } from './builder.ts';

export interface CopiedFile {
  /** From its folder, with forward slashes. */
  name: string;
  source: string;
  /** Holds the bytes that were hashed, whatever happens to the source. */
  copy: string;
  hash: string;
  /** The same whatever the line endings of text. */
  sourceHash: string;
}

/** Reads, hashes and copies a folder once, however many of the check's scenes serve it. */
export function copyServedFolder(folder: string, context: BuildContext): Promise<CopiedFile[]> {
  return context.once(`served ${realLocation(folder)}`, async () => {
    try {
      return await copyFiles(folder, context);
    } catch (error) {
      if (error instanceof UsageError || context.signal.aborted) throw error;
      const label = projectPath(context.project, folder);
      throw new UsageError(`${label} cannot be served: ${messageOf(error)}`);
    }
  });
}

async function copyFiles(folder: string, context: BuildContext): Promise<CopiedFile[]> {
  const sources = listFiles(folder, context);
  const copies = mkdtempSync(join(context.tempFolder, 'served-'));
  const files: CopiedFile[] = [];
  for (const source of sources) {
    context.signal.throwIfAborted();
    const bytes = await readFile(source);
    const copy = join(copies, String(files.length));
    await writeFile(copy, bytes);
    const hash = hashBytes(bytes);
    // A binary file need not be hashed twice.
    const sourceHash = bytes.includes(0) ? hash : hashAsSource(bytes);
    files.push({ name: projectPath({ root: folder }, source), source, copy, hash, sourceHash });
  }
  return files;
}

/** Skips hidden files, node_modules and what samesim writes, which differ between machines. */
function listFiles(folder: string, { project, once }: BuildContext): string[] {
  const total = once('served total', () => ({ bytes: 0, files: 0 }));
  const visit = (path: string, closed: string[]): string[] => {
    refuseDanglingLink(path, projectPath(project, path));
    const stats = statSync(path);
    if (stats.isFile()) {
      total.bytes += stats.size;
      total.files++;
      refuseIfTooLarge(total, projectPath(project, folder));
      return [path];
    }
    const realPath = realpathSync.native(path);
    if (!stats.isDirectory() || closed.includes(realPath)) return [];
    return readdirSync(path)
      .filter((name) => !name.startsWith('.') && name !== 'node_modules')
      .sort()
      .flatMap((name) => visit(join(path, name), [...closed, realPath]));
  };
  return visit(folder, [project.reportsFolder, project.baselinesFolder].map(realLocation));
}

function refuseIfTooLarge({ bytes, files }: { bytes: number; files: number }, label: string): void {
  if (bytes <= LIMITS.servedBytes && files <= LIMITS.servedFiles) return;
  const limit =
    bytes > LIMITS.servedBytes
      ? `${LIMITS.servedBytes / 2 ** 30} GiB`
      : `${formatCount(LIMITS.servedFiles)} files`;
  throw new UsageError(
    `With ${label}, the served folders hold more than ${limit}, which is the limit. Serve only the folders that the sim reads.`,
  );
}
