import type { BuildOptions } from '../build/builder.ts';
import type { Artifact } from '../contract/artifact.ts';
import type { SceneDefinition } from '../contract/definition.ts';
import type { Conditions, RunResult } from '../contract/run.ts';
import type { Taps } from '../contract/taps.ts';
import type { SceneFile } from '../project/scenes.ts';
import {
  createPreparer,
  plainRun,
  type PreparedScene,
  type PrepareOptions,
} from '../session/prepare.ts';
import { Session, type Outcome } from '../session/session.ts';
import { messageOf } from '../system/errors.ts';
import type { Pair } from './explanation.ts';

/** One of the two ways of running a scene that gave different results. */
export interface Side extends Pick<Taps, 'replayDraws' | 'trace'> {
  label: string;
  platform: string;
  scene: LoadedScene;
  conditions?: Conditions;
  /** The folder that its source maps start from, if that is not the project's. */
  root?: string;
}

export type LoadedScene = PreparedScene & { definition: SceneDefinition };

/** A run that `explain` needed did not finish. */
export class ExperimentFailure extends Error {}

export class RunFailure extends ExperimentFailure {
  /** The message without the side's label. */
  readonly reason: string;

  constructor({ label }: Side, reason: string) {
    super(`${label}: ${reason}`);
    this.reason = reason;
  }
}

/** Runs experiments in the session of the check that found the difference. */
export class Lab {
  readonly session: Session;
  readonly announce: (experiment: string) => void;

  constructor(session: Session, announce: (experiment: string) => void) {
    this.session = session;
    this.announce = announce;
  }

  /** The run may have failed. Rejects if it could not be made. */
  async tryRun(side: Side, taps: Taps): Promise<Outcome> {
    const { platform, scene, conditions, replayDraws, trace } = side;
    try {
      return await this.session.run({
        ...plainRun(scene, platform),
        conditions,
        taps: { replayDraws, trace, ...taps },
      });
    } catch (error) {
      this.session.signal.throwIfAborted();
      throw new RunFailure(side, messageOf(error));
    }
  }

  async run(side: Side, taps: Taps): Promise<RunResult> {
    const { result, failure, unusable } = await this.tryRun(side, taps);
    if (!result) throw new RunFailure(side, `${failure?.message ?? unusable}`);
    return result;
  }

  runBoth([a, b]: Pair<Side>, taps: Taps): Promise<Pair<RunResult>> {
    return Promise.all([this.run(a, taps), this.run(b, taps)]);
  }

  /** The same sides on another build of the scene. */
  async rebuild([a, b]: Pair<Side>, options: BuildOptions): Promise<Pair<Side>> {
    const scene = await this.prepare(a.label, a.scene, {
      ...options,
      platforms: [a.platform, b.platform],
    });
    return [
      { ...a, scene },
      { ...b, scene },
    ];
  }

  async prepare(
    label: string,
    { name, path, file }: SceneFile,
    options: PrepareOptions,
  ): Promise<LoadedScene> {
    const scene = await createPreparer(this.session, options)({ name, path, file });
    const { definition, loading } = scene;
    if (!definition) throw new ExperimentFailure(`${label}: ${loading.failure?.message}`);
    return { ...scene, definition };
  }
}

export function artifactOf({ scene, platform }: Side): Artifact {
  return plainRun(scene, platform).artifact;
}

export function withArtifact(side: Side, artifact: Artifact): Side {
  const { scene, platform } = side;
  const artifacts = new Map(scene.build.artifacts);
  const target = scene.targets.get(platform);
  if (target) artifacts.set(target, artifact);
  return { ...side, scene: { ...scene, build: { ...scene.build, artifacts } } };
}

/**
 * An experiment that cannot be made proves nothing and rules out nothing, and `notTested` says so.
 */
export async function tolerate<Result>(
  notTested: string[],
  experiment: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await experiment();
  } catch (error) {
    if (!(error instanceof ExperimentFailure)) throw error;
    notTested.push(`the suspect of an experiment that failed on ${error.message}`);
    return undefined;
  }
}
