import type { Platform } from '../../platforms/platform.ts';
import type { NotRun, Run, SceneEvidence } from '../judge/evidence.ts';
import { VARIATION_NAMES, type VariationName } from '../probe/scene.ts';
import type { Baseline } from '../project/baseline-format.ts';
import type { PreparedScene } from './prepare.ts';
import type { Runner } from './runner.ts';
import { SceneRuns } from './scene-runs.ts';
import { runSchedule, skipRest } from './schedule.ts';
import type { Controls, Workspace } from './workspace.ts';

export interface Plan {
  /** The desktop comes first. */
  platforms: readonly Platform[];
  variations: readonly VariationName[];
  /** False for `sanity`. */
  runsOwnVariations: boolean;
  /** By scene name. Absent if no baseline was asked for. */
  baselines?: ReadonlyMap<string, Baseline | null>;
}

/** Makes every run that the plan asks for. */
export function gatherEvidence(
  { project }: Workspace,
  runner: Runner,
  scenes: readonly PreparedScene[],
  plan: Plan,
  { onProgress }: Controls,
): Promise<SceneEvidence[]> {
  // Browsers and devices get ready while the desktop runs. A failure is met again by each scene.
  for (const { name } of plan.platforms) runner.open(name).catch(() => undefined);
  let scenesDone = 0;
  return Promise.all(scenes.map(async (scene) => {
    const tell = (event: string, isSceneDone?: true): void => onProgress?.({ scene: scene.name, event, isSceneDone, scenesDone, sceneCount: scenes.length });
    const onRun = ({ platform, variation }: Run): void => tell(`ran on ${platform}${variation === 'plain' ? '' : ` with ${variation}`}`);
    const sceneRuns = new SceneRuns(scene, runner, project.reportsFolder, onRun);
    const ownVariations = scene.definition?.variations ?? [];
    const requiredVariations = plan.runsOwnVariations ? ownVariations : [];
    const variations = VARIATION_NAMES.filter((name) => plan.variations.includes(name) || requiredVariations.includes(name));
    const schedule = { platforms: plan.platforms, variations, repeat: project.repeat, seed: project.seed };
    const platforms = schedule.platforms.map(({ name }) => name);

    if (!scene.definition) skipRest(sceneRuns, schedule, 'the scene did not load');
    const runs = scene.definition ? await runSchedule(sceneRuns, schedule) : [sceneRuns.record(platforms[0]!, scene.loading)];
    scenesDone++;
    tell(`${runs.length} ${runs.length === 1 ? 'run' : 'runs'}`, true);

    const baseline = plan.baselines?.get(scene.name);
    const notAsked: NotRun[] = [
      ...ownVariations.filter((name) => !variations.includes(name)).map((variation) => ({ variation, reason: 'only verify runs it' })),
      ...(baseline?.platforms ?? []).filter((name) => !platforms.includes(name))
        .map((platform) => ({ platform, reason: 'the baseline lists it, and it was not asked for' })),
      ...(plan.baselines ? [] : [{ baseline: true as const, reason: 'it was not asked for' }]),
    ];
    return {
      name: scene.name,
      file: scene.file,
      bundleHash: scene.bundle.hash,
      layout: scene.definition?.layout,
      holes: scene.definition?.holes ?? [],
      platforms,
      requiredVariations,
      runs,
      notRun: [...sceneRuns.notRun, ...notAsked],
      baseline,
      stepTrails: sceneRuns.stepTrails,
    };
  }));
}
