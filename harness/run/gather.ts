import { UsageError } from '../errors.ts';
import type { NotRun, Run, SceneEvidence } from '../judge/evidence.ts';
import { assignPlatforms, type PlatformChoice } from '../native/platforms.ts';
import { VARIATION_NAMES, type VariationName } from '../probe/scene.ts';
import type { Baseline } from '../project/baseline-format.ts';
import { bundleHashOf, type PreparedScene, type UnusableScene } from './prepare.ts';
import type { Runner } from './runner.ts';
import { SceneRuns } from './scene-runs.ts';
import { runSchedule, skipRest } from './schedule.ts';
import type { Controls, Workspace } from './workspace.ts';

export interface Plan {
  platforms: PlatformChoice;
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
  const assignments = scenes.map(({ definition }) => assignPlatforms(project, plan.platforms, definition?.native));
  const used = new Set(assignments.flatMap(({ platforms }) => platforms.map(({ name }) => name)));
  // Browsers and devices get ready while the desktop runs. A failure is met again by each scene.
  for (const name of used) runner.open(name).catch(() => undefined);
  let scenesDone = 0;
  const gather = async (scene: PreparedScene, index: number): Promise<SceneEvidence> => {
    const { platforms: able, leftOut } = assignments[index]!;
    const tell = (event: string, isSceneDone?: true): void => onProgress?.({ scene: scene.name, event, isSceneDone, scenesDone, sceneCount: scenes.length });
    const onRun = ({ platform, variation }: Run): void => tell(`ran on ${platform}${variation === 'plain' ? '' : ` with ${variation}`}`);
    const sceneRuns = new SceneRuns(scene, runner, project.reportsFolder, onRun);
    const ownVariations = scene.definition?.variations ?? [];
    const requiredVariations = plan.runsOwnVariations ? ownVariations : [];
    const variations = VARIATION_NAMES.filter((name) => plan.variations.includes(name) || requiredVariations.includes(name));
    const schedule = { platforms: able, variations, repeat: project.repeat, seed: project.seed };
    const baseline = plan.baselines?.get(scene.name);
    // A platform that cannot run this scene is still due if no other scene makes up for it, or if it stands behind the baseline.
    const due = leftOut.map(({ platform }) => platform)
      .filter((name) => (plan.platforms.named.includes(name) && !used.has(name)) || baseline?.platforms.includes(name));
    const platforms = [...able.map(({ name }) => name), ...due];

    if (!scene.definition) skipRest(sceneRuns, schedule, 'the scene did not load');
    const runs = scene.definition ? await runSchedule(sceneRuns, schedule) : [sceneRuns.record(platforms[0]!, scene.loading)];
    scenesDone++;
    tell(`${runs.length} ${runs.length === 1 ? 'run' : 'runs'}`, true);

    const notAsked: NotRun[] = [
      ...ownVariations.filter((name) => !variations.includes(name)).map((variation) => ({ variation, reason: 'only verify runs it' })),
      ...(baseline?.platforms ?? []).filter((name) => !platforms.includes(name))
        .map((platform) => ({ platform, reason: 'the baseline lists it, and it was not asked for' })),
      ...(plan.baselines ? [] : [{ baseline: true as const, reason: 'it was not asked for' }]),
    ];
    return {
      name: scene.name,
      file: scene.file,
      bundleHash: bundleHashOf(scene),
      sourceHash: scene.bundle.sourceHash,
      programHashes: scene.bundle.native?.programHashes,
      buildNotices: scene.bundle.notices.length > 0 ? scene.bundle.notices : undefined,
      layout: scene.definition?.layout,
      holes: scene.definition?.holes ?? [],
      platforms,
      requiredVariations,
      runs,
      notRun: [...sceneRuns.notRun, ...leftOut, ...notAsked],
      baseline,
      stepTrails: sceneRuns.stepTrails,
      idTrails: sceneRuns.idTrails,
    };
  };
  // A wrong hook shows only once create() has run.
  return Promise.all(scenes.map((scene, index) => gather(scene, index).catch((error: unknown) => {
    if (error instanceof UsageError) return unusableEvidence({ ...scene, unusable: error.message }, project.platforms);
    throw error;
  })));
}

export function unusableEvidence({ name, file, unusable }: UnusableScene, platforms: string[]): SceneEvidence {
  return { name, file, bundleHash: '', unusable, holes: [], platforms, requiredVariations: [], runs: [], notRun: [], stepTrails: {} };
}
