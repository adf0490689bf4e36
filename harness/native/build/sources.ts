import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { hashAsset, hashParts } from '../../build/hash.ts';
import { hasCode, messageOf, UsageError } from '../../errors.ts';
import { projectPath, type Project } from '../../project/project.ts';
import type { SceneFile } from '../../project/scenes.ts';

export interface Sources {
  paths: string[];
  /** The same in any folder and on any OS. */
  hash: string;
}

/** Reads the files that a scene lists. In a folder it passes over hidden files, node_modules and what samesim writes. */
export function readSources(project: Project, scene: SceneFile, listed: readonly string[]): Sources {
  const folder = dirname(scene.path);
  const visited = new Set([project.reportsFolder, project.baselinesFolder]);
  const paths = listed.flatMap((source) => {
    try {
      return listFiles(resolve(folder, source), visited);
    } catch (error) {
      const cause = hasCode(error, 'ENOENT')
        ? "does not exist. Give a file or a folder, as a path from the scene's file"
        : `cannot be read: ${messageOf(error)}`;
      throw new UsageError(`${scene.file}: native.sources has ${JSON.stringify(source)}, which ${cause}.`);
    }
  });
  if (paths.length === 0) throw new UsageError(`${scene.file}: native.sources holds no file. List the files and folders that the build reads.`);
  const parts = [...new Set(paths)].map((path) => `${projectPath({ root: folder }, path).normalize()} ${hashAsset(readFileSync(path))}`);
  return { paths, hash: hashParts(parts.sort()) };
}

/** Of the exact bytes, or `none`. */
export function hashFile(path: string): string {
  try {
    return createHash('sha256').update(readFileSync(path)).digest('hex');
  } catch {
    return 'none';
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function listFiles(path: string, visited: Set<string>): string[] {
  if (!statSync(path).isDirectory()) return isFile(path) ? [path] : [];
  const realPath = realpathSync(path);
  if (visited.has(path) || visited.has(realPath)) return [];
  visited.add(realPath);
  return readdirSync(path).sort()
    .filter((name) => !name.startsWith('.') && name !== 'node_modules' && statSync(join(path, name), { throwIfNoEntry: false }))
    .flatMap((name) => listFiles(join(path, name), visited));
}
