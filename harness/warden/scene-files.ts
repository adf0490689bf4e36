// The user's own files that go into the scenes, for the index and for the gates.
import { realpathSync } from 'node:fs';
import { projectPath } from '../project/project.ts';
import type { SceneFile } from '../project/scenes.ts';
import type { Controls } from '../session/controls.ts';
import type { PreparedScene } from '../session/prepare.ts';
import { isFile, isInPackage, isInside } from '../system/folders.ts';
import { distFolder } from '../system/installation.ts';
import { settleAll, unique } from '../system/lists.ts';

export const SCRIPT_ENDING = /\.[cm]?[jt]sx?$/i;

/** Loads the scenes side by side, and tells of each one that is done. */
export function loadEach<Loaded>(
  files: readonly SceneFile[],
  { onProgress }: Controls,
  load: (file: SceneFile) => Promise<Loaded>,
): Promise<Loaded[]> {
  const sceneCount = files.length;
  let scenesDone = 0;
  return settleAll(
    files.map(async (file) => {
      const scene = await load(file);
      onProgress?.({ scene: file.name, event: 'loaded', scenesDone: ++scenesDone, sceneCount });
      return scene;
    }),
  );
}

/** The whole paths of the user's own files that went into a scene and end so. */
export function ownFilesOf(root: string, { path, build }: PreparedScene, ending: RegExp): string[] {
  const files = [path, ...build.inputs].filter((file) => ending.test(file) && isFile(file));
  return unique(files.map((file) => realpathSync(file)))
    .filter((file) => isOwnFile(root, file))
    .sort();
}

/** The user's own, rather than a package's or the kit's. */
export function isOwnFile(root: string, path: string): boolean {
  return !isInPackage(projectPath({ root }, path)) && !isInside(path, distFolder);
}
