import type { BuildOptions } from '../build/builder.ts';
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

/** Runs experiments in the session of the check that found the difference. */
export class Lab {
  readonly session: Session;
  readonly announce: (experiment: string) => void;

  constructor(session: Session, announce: (experiment: string) => void) {
    this.session = session;
    this.announce = announce;
  }

  async run(
    { label, platform, scene, conditions, replayDraws, trace }: Side,
    taps: Taps,
  ): Promise<RunResult> {
    let outcome: Outcome;
    try {
      outcome = await this.session.run({
        ...plainRun(scene, platform),
        conditions,
        taps: { replayDraws, trace, ...taps },
      });
    } catch (error) {
      this.session.signal.throwIfAborted();
      throw new ExperimentFailure(`${label}: ${messageOf(error)}`);
    }
    if (!outcome.result)
      throw new ExperimentFailure(`${label}: ${outcome.failure?.message ?? outcome.unusable}`);
    return outcome.result;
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
