// Folders whose files a scene fetches by URL, whichever builder made its code.
import { copyFileSync, existsSync, linkSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import type { Artifact } from '../contract/artifact.ts';
import { UsageError } from '../contract/errors.ts';
import { projectPath, type Project, type ServedFolder } from '../project/project.ts';
import { hasCode } from '../system/errors.ts';
import { isFile } from '../system/folders.ts';
import { hashParts } from '../system/hash.ts';
import { unique } from '../system/lists.ts';
import type { Build, BuildContext } from './builder.ts';
import { PUBLIC_FOLDER } from './module-artifact.ts';
import { copyServedFolder, type CopiedFile } from './served-copy.ts';

interface ServedFile extends CopiedFile {
  /** In the artifact. */
  path: string;
}

/** The config's folders, by their whole paths. `root` may be a copy of the project. */
export function findServedFolders(project: Project, root: string): ServedFolder[] {
  return project.servedFolders.map(({ urlPath, folder }) => {
    // A revision's copy lacks what git does not hold, such as generated maps.
    const found = [resolve(root, folder), resolve(project.root, folder)].find(existsSync);
    if (found !== undefined && statSync(found).isDirectory()) return { urlPath, folder: found };
    const problem = found === undefined ? 'does not exist' : 'is not a folder';
    throw new UsageError(
      `The config's serve has ${JSON.stringify(folder)}, which ${problem}. Give a folder, as a path from the config file.`,
    );
  });
}

/** Adds the folders' files to the build's artifacts, its hashes and its inputs. */
export async function withServedFolders(
  build: Build,
  folders: readonly ServedFolder[],
  context: BuildContext,
): Promise<Build> {
  const files: ServedFile[] = [];
  for (const { urlPath, folder } of folders) {
    for (const file of await copyServedFolder(folder, context))
      files.push({ ...file, path: posix.join(PUBLIC_FOLDER, urlPath, file.name) });
  }
  if (files.length === 0) return build;

  const hashOf = (kind: 'hash' | 'sourceHash'): string =>
    hashParts(files.map((file) => `${file.path.normalize()} ${file[kind]}`).sort());
  const exact = hashOf('hash');
  const artifacts = new Map(build.artifacts);
  // Targets that share an artifact go on sharing it.
  for (const artifact of new Set(build.artifacts.values())) {
    const extended = addFiles(artifact, files, exact, context.project);
    for (const [target, old] of build.artifacts)
      if (old === artifact) artifacts.set(target, extended);
  }
  return {
    ...build,
    artifacts,
    bundleHash: hashParts([build.bundleHash, exact]),
    sourceHash: hashParts([build.sourceHash, hashOf('sourceHash')]),
    inputs: unique([...build.inputs, ...files.map(({ source }) => source)]),
  };
}

function addFiles(
  artifact: Artifact,
  files: ServedFile[],
  hash: string,
  project: Project,
): Artifact {
  if (artifact.kind !== 'module') return artifact;
  const clash = files.find(({ copy, path }) => !place(copy, join(artifact.folder, path)));
  if (clash) throw describeClash(clash, files, project);
  const scripts = files
    .filter(({ path }) => /\.[cm]?js$/.test(path))
    .map(({ path, source }) => [urlPathOf(path), projectPath(project, source)] as const);
  return {
    ...artifact,
    servedScripts: { ...artifact.servedScripts, ...Object.fromEntries(scripts) },
    hash: hashParts([artifact.hash, hash]),
    files: unique([...artifact.files, ...files.map(({ path }) => path)]),
  };
}

/** Gives false if something else is in the way. A link costs nothing, however large the file. */
function place(copy: string, target: string): boolean {
  if (existsSync(target)) return isFile(target) && readFileSync(target).equals(readFileSync(copy));
  try {
    mkdirSync(dirname(target), { recursive: true });
  } catch (error) {
    if (hasCode(error, 'EEXIST', 'ENOTDIR')) return false;
    throw error;
  }
  try {
    linkSync(copy, target);
  } catch {
    // Not every file system has hard links.
    copyFileSync(copy, target);
  }
  return true;
}

function describeClash(file: ServedFile, files: ServedFile[], project: Project): UsageError {
  const holds = (outer: ServedFile, inner: ServedFile): boolean =>
    `${inner.path}/`.toLowerCase().startsWith(`${outer.path}/`.toLowerCase());
  const rival = files.find((other) => other !== file && (holds(other, file) || holds(file, other)));
  const other = rival ? projectPath(project, rival.source) : 'a file that Vite serves';
  const url = urlPathOf(file.path);
  return new UsageError(
    `${projectPath(project, file.source)} and ${other} clash at the URL ${url}. Rename one, or give its folder another path in the config's serve.`,
  );
}

function urlPathOf(artifactPath: string): string {
  return artifactPath.slice(PUBLIC_FOLDER.length);
}
