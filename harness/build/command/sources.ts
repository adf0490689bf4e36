import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../../contract/errors.ts';
import { projectPath, type Project } from '../../project/project.ts';
import type { SceneFile } from '../../project/scenes.ts';
import { hasCode, messageOf } from '../../system/errors.ts';
import { isFile } from '../../system/folders.ts';
import { hashAsSource, hashBytes, hashParts } from '../../system/hash.ts';
import { unique } from '../../system/lists.ts';

export interface Sources {
  paths: string[];
  hash: string;
  /** The same whatever the line endings of text. */
  sourceHash: string;
}

/**
 * Reads the files that a scene lists. In a folder it passes over hidden files, node_modules and
 * what samesim writes.
 */
export function readSources(
  project: Project,
  scene: SceneFile,
  listed: readonly string[],
): Sources {
  const folder = dirname(scene.path);
  const visited = new Set([project.reportsFolder, project.baselinesFolder]);
  const paths = listed.flatMap((source) => {
    try {
      return listFiles(resolve(folder, source), visited);
    } catch (error) {
      const cause = hasCode(error, 'ENOENT')
        ? "does not exist. Give a file or a folder, as a path from the scene's file"
        : `cannot be read: ${messageOf(error)}`;
      throw new UsageError(
        `${scene.file}: native.sources has ${JSON.stringify(source)}, which ${cause}.`,
      );
    }
  });
  if (listed.length > 0 && paths.length === 0)
    throw new UsageError(
      `${scene.file}: native.sources holds no file. List the files and folders that the build reads.`,
    );
  return {
    paths,
    hash: hashFiles(folder, paths, hashBytes),
    sourceHash: hashFiles(folder, paths, hashAsSource),
  };
}

/** Of all that a build left in `{out}`, since a program may load any of it. */
export function hashOutput(out: string): string {
  return hashFiles(out, listFiles(out, new Set()), hashBytes);
}

/** Without their paths, which differ between machines. */
export function hashContents(paths: readonly string[]): string {
  return hashParts(paths.map((path) => hashBytes(readFileSync(path))));
}

function hashFiles(
  folder: string,
  paths: readonly string[],
  hash: (bytes: Buffer) => string,
): string {
  const parts = unique(paths).map(
    (path) => `${projectPath({ root: folder }, path).normalize()} ${hash(readFileSync(path))}`,
  );
  return hashParts(parts.sort());
}

function listFiles(path: string, visited: Set<string>): string[] {
  if (!statSync(path).isDirectory()) return isFile(path) ? [path] : [];
  const realPath = realpathSync(path);
  if (visited.has(path) || visited.has(realPath)) return [];
  visited.add(realPath);
  return readdirSync(path)
    .sort()
    .filter(
      (name) =>
        !name.startsWith('.') &&
        name !== 'node_modules' &&
        statSync(join(path, name), { throwIfNoEntry: false }),
    )
    .flatMap((name) => listFiles(join(path, name), visited));
}
