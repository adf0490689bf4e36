import { hashParts } from '../build/hash.ts';
import type { Baseline } from '../project/baseline-format.ts';
import type { Project } from '../project/project.ts';
import type { SceneFile } from '../project/scenes.ts';
import type { SceneHashes } from '../report/report.ts';
import { prepareEach } from '../run/prepare.ts';
import { withWorkspace, type Controls } from '../run/workspace.ts';
import { readBaselines } from './check.ts';

/** Shards share no scene, so each hashes them all, by name, for `merge` to see that they had one checkout. */
export async function hashEveryScene(project: Project, files: readonly SceneFile[], usesBaselines: boolean, controls: Controls): Promise<Map<string, SceneHashes>> {
  const baselines = usesBaselines ? await readBaselines(project, files) : undefined;
  const scenes = await withWorkspace(project, controls, (workspace) => prepareEach(workspace, files, { platforms: [] }));
  return new Map(scenes.map((scene) => [scene.name, {
    codeHash: 'bundle' in scene ? scene.codeHash : 'none',
    sourceHash: 'bundle' in scene && scene.definition ? scene.bundle.sourceHash : undefined,
    baselineHash: baselines && hashBaseline(baselines.get(scene.name)),
  }]));
}

function hashBaseline(baseline: Baseline | null | undefined): string {
  if (!baseline) return 'none';
  const stamps = baseline.stamps.map((stamp) => ({ ...stamp, readings: Object.entries(stamp.readings).sort() }));
  return hashParts([JSON.stringify({ ...baseline, stamps })]);
}
