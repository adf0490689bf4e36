import type { Settings } from '../judge/evidence.ts';
import { judgeScenes } from '../judge/judge.ts';
import type { SceneReport } from '../judge/verdict.ts';
import { choosePlatforms } from '../native/platforms.ts';
import type { Baseline } from '../project/baseline-format.ts';
import { readBaseline } from '../project/baselines.ts';
import type { Project } from '../project/project.ts';
import { findScenes, type SceneFile } from '../project/scenes.ts';
import { gatherEvidence, type Plan } from '../run/gather.ts';
import { prepareScenes } from '../run/prepare.ts';
import { Runner } from '../run/runner.ts';
import { withWorkspace, type Controls } from '../run/workspace.ts';

export type Check = Pick<Plan, 'runsOwnVariations' | 'baselines'>;

/** The pipeline that the commands share: build, run, judge. */
export async function checkScenes(project: Project, files: readonly SceneFile[], check: Check, controls: Controls): Promise<SceneReport[]> {
  const platforms = await choosePlatforms(project, files.length === findScenes(project).length);
  const evidence = await withWorkspace(project, controls, async (workspace) => {
    const scenes = await prepareScenes(workspace, files, { platforms: platforms.native, runsEarly: files.length === 1 && project.platforms.length === 1 });
    const plan = { ...check, platforms, variations: project.variations };
    return Runner.with(workspace, platforms.all, scenes.map(({ bundle }) => bundle), (runner) => gatherEvidence(workspace, runner, scenes, plan, controls));
  });
  return judgeScenes(evidence, settingsOf(project, check));
}

export function settingsOf(project: Project, { baselines }: Check): Settings {
  const { platforms, variations, namedVariations, repeat, seed, configArgument } = project;
  return { platforms, variations, namedVariations, repeat, seed, baseline: baselines !== undefined, config: configArgument };
}

export async function readBaselines(project: Project, scenes: readonly SceneFile[]): Promise<Map<string, Baseline | null>> {
  const baselines = new Map<string, Baseline | null>();
  for (const { name } of scenes) baselines.set(name, await readBaseline(project, name));
  return baselines;
}
