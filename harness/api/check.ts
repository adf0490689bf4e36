import { UsageError } from '../errors.ts';
import type { Settings } from '../judge/evidence.ts';
import { judgeScenes } from '../judge/judge.ts';
import type { SceneReport } from '../judge/verdict.ts';
import { dueVariations } from '../judge/gaps.ts';
import { choosePlatforms } from '../native/platforms.ts';
import type { Baseline } from '../project/baseline-format.ts';
import { readBaseline } from '../project/baselines.ts';
import type { Project } from '../project/project.ts';
import type { SceneFile } from '../project/scenes.ts';
import type { Report } from '../report/report.ts';
import { gatherEvidence, unusableEvidence, type Plan } from '../run/gather.ts';
import { prepareEach } from '../run/prepare.ts';
import { Runner } from '../run/runner.ts';
import { withWorkspace, type Controls } from '../run/workspace.ts';

export interface Check extends Pick<Plan, 'runsOwnVariations' | 'baselines'> {
  /** What the config asks for is due only then, since the other scenes may be what it is for. */
  isEveryScene: boolean;
}

/** The pipeline that the commands share: build, run, judge. Rejects if not one scene can be used. */
export async function checkScenes(project: Project, files: readonly SceneFile[], check: Check, controls: Controls): Promise<SceneReport[]> {
  const platforms = await choosePlatforms(project, check.isEveryScene);
  const evidence = await withWorkspace(project, controls, async (workspace) => {
    const all = await prepareEach(workspace, files, { platforms: platforms.native, runsEarly: files.length === 1 && project.platforms.length === 1 });
    const scenes = all.filter((scene) => 'bundle' in scene);
    const plan = { ...check, platforms, variations: project.variations };
    const gathered = await Runner.with(workspace, platforms.all, scenes.map(({ bundle }) => bundle), (runner) => gatherEvidence(workspace, runner, scenes, plan, controls));
    return all.map((scene) => ('bundle' in scene ? gathered[scenes.indexOf(scene)]! : unusableEvidence(scene, project.platforms)));
  });
  if (evidence.every(({ unusable }) => unusable !== undefined)) throw new UsageError(evidence[0]?.unusable);
  return judgeScenes(evidence, settingsOf(project, check));
}

/** A command that would exit with 2 rejects, also when it has checked the other scenes. */
export function refuseIfUnusable<Written extends Report>(report: Written): Written {
  if (report.error !== undefined) throw new UsageError(report.error, { report });
  return report;
}

export function settingsOf(project: Project, { baselines, isEveryScene }: Check): Settings {
  const { platforms, variations, askedVariations, namedVariations, repeat, seed, configArgument } = project;
  const due = dueVariations(isEveryScene ? askedVariations : namedVariations);
  return { platforms, variations, ...due, repeat, seed, baseline: baselines !== undefined, config: configArgument };
}

export async function readBaselines(project: Project, scenes: readonly SceneFile[]): Promise<Map<string, Baseline | null>> {
  const baselines = new Map<string, Baseline | null>();
  for (const { name } of scenes) baselines.set(name, await readBaseline(project, name));
  return baselines;
}
