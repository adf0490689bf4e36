import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { UsageError } from '../contract/errors.ts';
import { hasCode, messageOf } from '../system/errors.ts';
import { refuseDanglingLink } from '../system/links.ts';
import { groupBy, unique } from '../system/lists.ts';
import { suggest } from '../system/spelling.ts';
import { projectPath, type Project } from './project.ts';

const SCENE_ENDING = /\.scene\.[cm]?[jt]sx?$/i;

export interface SceneFile {
  name: string;
  path: string;
  /** From the project's root. */
  file: string;
}

/** Every scene of the project, in order of name. */
export function findScenes(project: Project): SceneFile[] {
  const scenes = listSceneFiles(project, project.scenesFolder, new Set())
    .map((path) => ({
      name: basename(path).replace(SCENE_ENDING, '').normalize(),
      path,
      file: projectPath(project, path),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  if (scenes.length === 0) {
    const folder = projectPath(project, project.scenesFolder);
    throw new UsageError(
      `There is no NAME.scene.ts or NAME.scene.js in ${folder}/. Run \`npx samesim init\` to make one.`,
    );
  }
  // Names that differ only in case would share a baseline file on Windows and macOS.
  for (const [first, twin] of groupBy(scenes, ({ name }) => name.toLowerCase())) {
    if (twin)
      throw new UsageError(
        `Two scenes are named ${JSON.stringify(twin.name)}: ${first.file} and ${twin.file}. Rename one.`,
      );
  }
  return scenes;
}

export function hasScenes(project: Project): boolean {
  return listSceneFiles(project, project.scenesFolder, new Set()).length > 0;
}

/** The scenes that `wanted` gives by name or by file, or all of them if it is empty. */
export function selectScenes(
  project: Project,
  scenes: SceneFile[],
  wanted: readonly string[] = [],
): SceneFile[] {
  return wanted.length === 0
    ? scenes
    : unique(wanted.map((word) => selectScene(project, scenes, word)));
}

export function selectScene(project: Project, scenes: SceneFile[], word: string): SceneFile {
  const scene =
    scenes.find(({ name }) => name === word.normalize()) ??
    scenes.find(({ path }) => path === resolve(project.cwd, word));
  if (scene) return scene;
  const names = scenes.map(({ name }) => name);
  throw new UsageError(`Unknown scene ${JSON.stringify(word)}. ${suggest(word, names)}`);
}

function listSceneFiles(project: Project, folder: string, visited: Set<string>): string[] {
  try {
    refuseDanglingLink(folder, projectPath(project, folder));
    const realFolder = realpathSync(folder);
    if (visited.has(realFolder)) return [];
    visited.add(realFolder);
    return readdirSync(folder)
      .sort()
      .filter((name) => !name.startsWith('.') && name !== 'node_modules')
      .flatMap((name) => {
        const path = join(folder, name);
        if (statSync(path, { throwIfNoEntry: false })?.isFile() !== true)
          return listSceneFiles(project, path, visited);
        return SCENE_ENDING.test(name) ? [path] : [];
      });
  } catch (error) {
    if (error instanceof UsageError) throw error;
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return [];
    throw new UsageError(`The scenes in ${folder} cannot be listed: ${messageOf(error)}`);
  }
}
