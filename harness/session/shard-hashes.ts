import type { SceneHashes } from '../judge/merge/origin.ts';
import type { Baseline } from '../project/baseline-format.ts';
import type { SceneFile } from '../project/scenes.ts';
import { hashParts } from '../system/hash.ts';
import { settleAll } from '../system/lists.ts';
import { createPreparer, orUnusable } from './prepare.ts';
import type { Session } from './session.ts';

/** Shards share no scene, so each hashes them all, by name, for `merge` to see that they had one checkout. */
export async function hashEveryScene(
  session: Session,
  files: readonly SceneFile[],
  baselines: ReadonlyMap<string, Baseline | null> | undefined,
): Promise<Map<string, SceneHashes>> {
  const prepare = createPreparer(session, { platforms: [] });
  const scenes = await settleAll(files.map((file) => orUnusable(file, prepare(file))));
  return new Map(
    scenes.map((scene) => [
      scene.name,
      {
        codeHash: 'build' in scene ? scene.codeHash : 'none',
        sourceHash: 'build' in scene && scene.definition ? scene.build.sourceHash : undefined,
        baselineHash: baselines && hashBaseline(baselines.get(scene.name)),
      },
    ]),
  );
}

function hashBaseline(baseline: Baseline | null | undefined): string {
  if (!baseline) return 'none';
  const stamps = baseline.stamps.map((stamp) => ({
    ...stamp,
    readings: Object.entries(stamp.readings).sort(),
  }));
  return hashParts([JSON.stringify({ ...baseline, stamps })]);
}
