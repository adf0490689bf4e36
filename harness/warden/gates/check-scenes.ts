import { readFileSync, realpathSync } from 'node:fs';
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
import { unique } from '../../system/lists.ts';
import { lineAt } from '../../system/text-file.ts';
import { findNamedPlaces } from '../named-places.ts';
import { loadEach, ownFilesOf, SCRIPT_ENDING } from '../scene-files.ts';
import type { CheckFinding } from './job.ts';
import type { Checked } from './run-gates.ts';

/** Builds and loads each scene, and steps none. `reached` holds the user's own scripts among what went in. */
export async function checkDefinitions(
  session: Session,
  files: readonly SceneFile[],
  controls: Controls,
): Promise<Checked & { reached: string[] }> {
  const root = realpathSync(session.project.root);
  const prepare = createPreparer(session, { platforms: [], skipsCache: true });
  const scenes = await loadEach(files, controls, (file) => orUnusable(file, prepare(file)));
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
    ...(findNamedPlaces(root, places.join('\n'))[0] ?? placeOfDefinition(scene)),
    rule: `scene/${rule}`,
    severity: rule === 'hole' ? 'warning' : 'error',
    message,
  });
  if ('unusable' in scene) {
    const { file, unusable, hasFailedToBuild } = scene;
    if (hasFailedToBuild) return [finding('build', unusable, [unusable])];
    return [finding('definition', unusable.replace(`${file}: `, ''))];
  }
  const { definition, loading } = scene;
  if (definition) return definition.holes.map((hole) => finding('hole', hole));
  const { kind, message = '', stack } = loading.failure ?? {};
  return kind === 'platform'
    ? []
    : [finding('load', `${scene.file} does not load: ${message}`, stack)];
}

function placeOfDefinition({ file, path }: SceneFile): Pick<CheckFinding, 'file' | 'line'> {
  const text = readFileSync(path, 'utf8');
  return { file, line: lineAt(text, Math.max(0, text.search(/\bexport\s+default\b/))) };
}
