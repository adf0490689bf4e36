import { readFileSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { projectPath } from '../../project/project.ts';
import type { SceneFile } from '../../project/scenes.ts';
import type { Controls } from '../../session/controls.ts';
import {
  createPreparer,
  orUnusable,
  type PreparedScene,
  type UnusableScene,
} from '../../session/prepare.ts';
import type { Session } from '../../session/session.ts';
import { isFile } from '../../system/folders.ts';
import { settleAll, unique } from '../../system/lists.ts';
import { lineAt } from '../../system/text-file.ts';
import { ownFilesOf } from '../build-index.ts';
import { SCRIPT_ENDING } from '../code/read-code.ts';
import type { CheckFinding } from './job.ts';
import type { Checked } from './run-gates.ts';

/** As builders and stack frames write one. */
const PLACE = /(?:^|\(|: |\bat )([^():]+):(\d+):(\d+)/g;

/** Builds and loads each scene, and steps none. `reached` holds the user's own scripts among what went in. */
export async function checkDefinitions(
  session: Session,
  files: readonly SceneFile[],
  { onProgress }: Controls,
): Promise<Checked & { reached: string[] }> {
  const root = realpathSync(session.project.root);
  const prepare = createPreparer(session, { platforms: [], skipsCache: true });
  let scenesDone = 0;
  const scenes = await settleAll(
    files.map(async (file) => {
      const scene = await orUnusable(file, prepare(file));
      const sceneCount = files.length;
      onProgress?.({ scene: file.name, event: 'loaded', scenesDone: ++scenesDone, sceneCount });
      return scene;
    }),
  );
  const built = scenes.filter((scene) => 'build' in scene);
  const reached = built.flatMap((scene) => ownFilesOf(root, scene, SCRIPT_ENDING));
  return {
    findings: scenes.flatMap((scene) => findingsOf(root, scene)),
    notRun: built.flatMap(({ file, loading: { failure } }) =>
      failure?.kind === 'platform'
        ? {
            reason: `${file} was not loaded: ${failure.message}`,
            remedy: failure.remedy ?? 'npx samesim doctor',
          }
        : [],
    ),
    reached: unique(reached.map((path) => projectPath({ root }, path))).sort(),
  };
}

function findingsOf(root: string, scene: PreparedScene | UnusableScene): CheckFinding[] {
  const finding = (rule: string, message: string, places: string[] = []): CheckFinding => ({
    ...(findPlace(root, places) ?? placeOfDefinition(scene)),
    rule: `scene/${rule}`,
    severity: rule === 'hole' ? 'warning' : 'error',
    message,
  });
  if ('unusable' in scene) {
    const { file, unusable } = scene;
    if (unusable.startsWith(`${file} does not build`))
      return [finding('build', unusable, [unusable])];
    return [finding('definition', unusable.replace(`${file}: `, ''))];
  }
  const { definition, loading } = scene;
  if (definition) return definition.holes.map((hole) => finding('hole', hole));
  const { kind, message = '', stack } = loading.failure ?? {};
  return kind === 'platform'
    ? []
    : [finding('load', `${scene.file} does not load: ${message}`, stack)];
}

/** The first place in these texts that is in one of the project's files. */
function findPlace(
  root: string,
  texts: readonly string[],
): Pick<CheckFinding, 'file' | 'line' | 'column'> | undefined {
  return texts
    .flatMap((text) => [...text.matchAll(PLACE)])
    .map(([, file = '', line, column]) => ({ file, line: Number(line), column: Number(column) }))
    .find(({ file }) => isFile(resolve(root, file)));
}

function placeOfDefinition({ file, path }: SceneFile): Pick<CheckFinding, 'file' | 'line'> {
  const text = readFileSync(path, 'utf8');
  return { file, line: lineAt(text, Math.max(0, text.search(/\bexport\s+default\b/))) };
}
