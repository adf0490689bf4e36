import type { SceneFile } from '../project/scenes.ts';
import type { UnusableScene } from './prepare.ts';
import type { SceneRuns } from './scene-runs.ts';

export type SceneResult = SceneRuns | UnusableScene;

/** Runs the scenes that `kept` has no result for, and leaves it with the results of exactly `files`. */
export async function runMissing(
  files: readonly SceneFile[],
  kept = new Map<string, SceneResult>(),
  run: (missing: SceneFile[]) => Promise<SceneResult[]>,
): Promise<SceneResult[]> {
  const paths = new Set(files.map(({ path }) => path));
  for (const [name, result] of kept) if (!paths.has(fileOf(result).path)) kept.delete(name);
  for (const result of await run(files.filter(({ name }) => !kept.has(name))))
    kept.set(fileOf(result).name, result);
  return files.flatMap(({ name }) => kept.get(name) ?? []);
}

function fileOf(result: SceneResult): SceneFile {
  return 'unusable' in result ? result : result.scene;
}
