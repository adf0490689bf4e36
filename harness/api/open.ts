// What the commands start with: the project, and the scenes that the call names.
import { UsageError } from '../contract/errors.ts';
import {
  openProject,
  openProjectWithSubstitutes,
  type Options,
  type Project,
} from '../project/project.ts';
import { findScenes, selectScene, selectScenes, type SceneFile } from '../project/scenes.ts';
import type { SubstituteOptions } from '../project/substitutes.ts';
import { withoutControls, type Controls } from '../session/controls.ts';
import { checkPlatforms } from '../session/platforms.ts';

/** For a command that takes any number of scenes. `files` are those named, or else `all`. */
export async function openScenes(
  options: Options & Controls,
): Promise<{ project: Project; all: SceneFile[]; files: SceneFile[] }> {
  const project = await openProject(withoutControls(options));
  const all = findScenes(project);
  return { project, all, files: selectScenes(project, all, options.scenes) };
}

/** For a command that works on one scene. */
export async function openScene(
  command: string,
  { scene, ...options }: Options & SubstituteOptions & Controls & { scene: string },
): Promise<{ project: Project; file: SceneFile }> {
  if (typeof scene !== 'string')
    throw new UsageError(`${command} needs a scene. Name one, as in \`samesim ${command} pile\`.`);
  const project = await openProjectWithSubstitutes(withoutControls(options));
  const file = selectScene(project, findScenes(project), scene);
  await checkPlatforms(project);
  return { project, file };
}

/** Gives the function that passes on each event of the work on one scene. */
export function announcerFor(
  { name }: SceneFile,
  { onProgress }: Controls,
  scenesDone: 0 | 1 = 0,
): (event: string) => void {
  return (event) => onProgress?.({ scene: name, event, scenesDone, sceneCount: 1 });
}
