import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { throughCache } from '../build/cache/cache.ts';
import { projectPath } from '../project/project.ts';
import { findScenes } from '../project/scenes.ts';
import type { Controls } from '../session/controls.ts';
import {
  createPreparer,
  definitionOf,
  orUnusable,
  type PreparedScene,
  type UnusableScene,
} from '../session/prepare.ts';
import type { Session } from '../session/session.ts';
import { isFile } from '../system/folders.ts';
import { unique } from '../system/lists.ts';
import { createOnce } from '../system/once.ts';
import { writeFileAtomically } from '../system/write-file.ts';
import { readCode } from './code/read-code.ts';
import { findTypeScript } from './code/typescript.ts';
import { INDEX_FILE, type ProjectIndex } from './records.ts';
import { loadEach, ownFilesOf, SCRIPT_ENDING } from './scene-files.ts';

/** Code that a bundler's plugins take in, and TypeScript does not. */
const OTHER_CODE = /\.(vue|svelte|astro|coffee|civet)$/i;

/**
 * The index of the project as it is, which it also leaves in `INDEX_FILE`. That file is never read
 * back for an answer: what is kept between calls is in the build cache, which checks every byte.
 * A scene that cannot be used is an error if it is `wanted`, and otherwise left out with a notice.
 */
export async function buildIndex(
  session: Session,
  wanted: readonly string[],
  controls: Controls,
): Promise<ProjectIndex> {
  const { project, tempFolder, signal } = session;
  const root = realpathSync(project.root);
  const files = findScenes(project);
  const typescript = findTypeScript(project.root);
  const prepare = createPreparer(session, { platforms: [] });
  const tried = await loadEach(files, controls, (file) => {
    const loading = prepare(file).then((built) => ({ ...built, definition: definitionOf(built) }));
    return wanted.includes(file.name) ? loading : orUnusable(file, loading);
  });
  const scenes = tried.filter((scene) => 'build' in scene);
  const bundled = scenes.map((scene) => ownFilesOf(root, scene, SCRIPT_ENDING));
  const { declarations, reached, notices } = await throughCache(
    { project, tempFolder, signal, once: createOnce() },
    ['index', typescript.version, root, JSON.stringify(bundled)],
    () => readCode(typescript.load(), root, bundled, signal),
  );
  const index: ProjectIndex = {
    header: {
      kind: 'index',
      format: 1,
      notices: unique([...tried.flatMap((scene) => describeUnread(root, scene)), ...notices]),
    },
    scenes: scenes.map(({ name, file, definition: { holes, pipeline = null } }, position) => ({
      kind: 'scene',
      name,
      file,
      files: reached[position] ?? [],
      holes,
      pipeline,
    })),
    declarations,
  };
  writeIndex(join(project.root, INDEX_FILE), index);
  return index;
}

function describeUnread(root: string, scene: PreparedScene | UnusableScene): string[] {
  if ('unusable' in scene) return [`${scene.name} is not indexed. ${scene.unusable}`];
  if (scene.definition?.native)
    return [`${scene.name} is a native scene, and its program's sources are not indexed.`];
  return ownFilesOf(root, scene, OTHER_CODE).map(
    (file) => `${projectPath({ root }, file)} is not indexed: TypeScript does not read it.`,
  );
}

function writeIndex(path: string, { header, scenes, declarations }: ProjectIndex): void {
  const text = [header, ...scenes, ...declarations]
    .map((record) => `${JSON.stringify(record)}\n`)
    .join('');
  // An editor that watches the file is not woken by a query.
  if (!isFile(path) || readFileSync(path, 'utf8') !== text) writeFileAtomically(path, text);
}
