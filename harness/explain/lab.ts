import type { BuildOptions } from 'esbuild';
import { compareIds } from '../judge/ids.ts';
import { firstDifferentStep } from '../judge/runs.ts';
import type { Inspection } from '../probe/inspection.ts';
import type { Conditions, RunResult } from '../probe/protocol.ts';
import { prepareScenes, type PreparedScene, type PrepareOptions } from '../run/prepare.ts';
import { Runner } from '../run/runner.ts';
import type { Workspace } from '../run/workspace.ts';
import type { Pair } from './explanation.ts';

/** One of the two ways of running a scene that gave different results. */
export interface Side extends Pick<Inspection, 'replayDraws'> {
  label: string;
  platform: string;
  scene: PreparedScene;
  conditions?: Conditions;
}

/** A run that `explain` needed did not finish. */
export class ExperimentFailure extends Error {}

/** Runs experiments through the ordinary pipeline. */
export class Lab {
  readonly workspace: Workspace;
  readonly announce: (experiment: string) => void;
  private readonly runner: Runner;

  constructor(workspace: Workspace, runner: Runner, announce: (experiment: string) => void) {
    this.workspace = workspace;
    this.runner = runner;
    this.announce = announce;
  }

  async run({ label, platform, scene, conditions, replayDraws }: Side, inspection: Inspection): Promise<RunResult> {
    const request = { ...scene.request, conditions, inspection: { replayDraws, ...inspection } };
    const { result, failure, unusable } = await this.runner.run(platform, scene.bundle, request).catch((error: Error) => {
      this.workspace.signal.throwIfAborted();
      throw new ExperimentFailure(`${label}: ${error.message}`);
    });
    if (!result) throw new ExperimentFailure(`${label}: ${failure?.message ?? unusable}`);
    return result;
  }

  runBoth([a, b]: Pair<Side>, inspection: Inspection): Promise<Pair<RunResult>> {
    return Promise.all([this.run(a, inspection), this.run(b, inspection)]);
  }

  /** The same sides on another build of the scene. Platforms open anew, since an app holds only the bundles that it was made with. */
  withBuild<Result>(
    sides: Pair<Side>,
    adjust: (options: BuildOptions) => BuildOptions,
    work: (lab: Lab, sides: Pair<Side>) => Promise<Result>,
  ): Promise<Result> {
    return this.withPrepared(sides, { adjust }, work);
  }

  async withPrepared<Result>([a, b]: Pair<Side>, options: PrepareOptions, work: (lab: Lab, sides: Pair<Side>) => Promise<Result>): Promise<Result> {
    const platforms = this.runner.platforms.filter(({ name }) => name === a.platform || name === b.platform);
    const [scene] = await prepareScenes(this.workspace, [a.scene], { ...options, platforms }) as [PreparedScene];
    return Runner.with(this.workspace, this.runner.platforms, [scene.bundle], (runner) => (
      work(new Lab(this.workspace, runner, this.announce), [{ ...a, scene }, { ...b, scene }])
    ));
  }
}

/** The first step at which two results differ, as far as both go. */
export function partingStep(a: RunResult, b: RunResult): number | undefined {
  const { reorderedStep = Infinity } = compareIds(a.idTrail, b.idTrail);
  const sharedSteps = Math.min(...[a, b].map(({ stepTrails }) => Buffer.byteLength(stepTrails, 'base64') / 4));
  const steps = [firstDifferentStep(a.stepTrails, b.stepTrails), a.restoreMismatchStep, b.restoreMismatchStep].filter((step) => step !== undefined);
  if (reorderedStep < sharedSteps) steps.push(reorderedStep);
  return steps.length > 0 ? Math.min(...steps) : undefined;
}

/** For two runs to the same step. */
export function isSameResult(a: RunResult, b: RunResult): boolean {
  return a.trail === b.trail && compareIds(a.idTrail, b.idTrail).reorderedStep === undefined;
}

/**
 * Finds a count from 1 to `most` at which `shows` holds and one below which it does not.
 * The caller has seen that it holds at `most` and not at 0.
 */
export async function bisect(most: number, shows: (count: number) => Promise<boolean>): Promise<number> {
  let [hidden, shown] = [0, most];
  while (shown - hidden > 1) {
    const middle = Math.floor((hidden + shown) / 2);
    if (await shows(middle)) shown = middle;
    else hidden = middle;
  }
  return shown;
}
