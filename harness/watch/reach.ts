// Which edits can change a scene's verdict.
import { basename, dirname, resolve } from 'node:path';
import type { BuildContext } from '../build/builder.ts';
import { bundlerNamed } from '../build/builders.ts';
import { findServedFolders, withServedFolders } from '../build/served-folders.ts';
import { listInputs } from '../explain/revision/copy.ts';
import type { Project } from '../project/project.ts';
import type { SceneResult } from '../session/kept.ts';
import type { PreparedScene } from '../session/prepare.ts';
import type { Session } from '../session/session.ts';
import { isFile, isInPackage, isInside } from '../system/folders.ts';
import { realLocation } from '../system/links.ts';
import { createOnce } from '../system/once.ts';
import { findNamedPlaces } from '../warden/named-places.ts';
import type { Edit } from './edits.ts';

/** Builders and package managers read these, and no build lists them. */
const SETTINGS = /\.(jsonc?|ya?ml|toml|lockb?)$|config\.|^\.env/;

/** By their real paths. */
export interface Reach {
  files: Set<string>;
  /** A native scene's sources, where a new file counts too. */
  folders: string[];
}

/** A scene that does not build keeps what it was `known` to read. */
export function reachOf(result: SceneResult, { root }: Project, known?: Reach): Reach {
  if ('unusable' in result) {
    const culprits = findNamedPlaces(root, result.unusable).map(({ file }) => resolve(root, file));
    const own = [result.path, ...culprits].map(realLocation);
    return { files: new Set([...(known?.files ?? []), ...own]), folders: known?.folders ?? [] };
  }
  const { scene } = result;
  const sources = scene.definition?.native?.sources ?? [];
  return {
    files: new Set(listOwnInputs(scene)),
    folders: sources
      .map((source) => realLocation(resolve(dirname(scene.path), source)))
      .filter((path) => !isFile(path)),
  };
}

export function isReached({ files, folders }: Reach, { path }: Edit): boolean {
  const isSource = (folder: string): boolean =>
    isInside(path, folder) && !basename(path).startsWith('.');
  return files.has(path) || folders.some(isSource);
}

/** A new file can take the place of one that was imported, and settings can steer any import. */
export function maySteerBuilds({ path, isStructural }: Edit): boolean {
  return isStructural || SETTINGS.test(basename(path));
}

/** Gives the function that tells whether a scene's code, built again, is another. It runs nothing. */
export function createRebuilder(session: Session): (scene: PreparedScene) => Promise<boolean> {
  const { project, tempFolder, signal } = session;
  const { root } = project;
  const context: BuildContext = { project, tempFolder, signal, once: createOnce() };
  return async (scene) => {
    try {
      const bundler = await bundlerNamed(project.builder);
      const code = await bundler.build({ scene, targets: ['node', 'browser'], root, context });
      const build = await withServedFolders(code, findServedFolders(project, root), context);
      const known = new Set(scene.build.inputs);
      return build.sourceHash !== scene.codeHash || build.inputs.some((path) => !known.has(path));
    } catch {
      // The check that follows meets the same failure, and reports it.
      return true;
    }
  };
}

function listOwnInputs(scene: PreparedScene): string[] {
  return listInputs(scene).filter((path) => !isInPackage(path));
}
