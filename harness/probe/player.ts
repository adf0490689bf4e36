import type { Conditions } from '../contract/run.ts';
import type { Scene, Sim } from '../contract/scene.ts';
import { DefinitionError } from './errors.ts';
import { readSim, refuseGenerator } from './hooks.ts';
import type { Host } from './host.ts';
import { JobQueue } from './jobs.ts';
import type { RunTracker } from './tracker.ts';
import { VirtualTime } from './virtual-time/virtual-time.ts';
import type { Workers } from './workers/workers.ts';

/** The event loop gets its turn by the step count and never by the clock, so that the harness adds no flakiness of its own. */
const STEPS_PER_TASK = 32;

// Taken before the scene can replace it.
const parseJson = JSON.parse;

export interface PlayerOptions {
  scene: Scene;
  host: Host;
  tracker: RunTracker;
  conditions: Conditions;
  time: VirtualTime | undefined;
  workers: Workers;
  /** Gives a promise if the step must wait before it ends. */
  endStep: () => Promise<void> | undefined;
  /** In the place of the scene's own. */
  seed: number | undefined;
  /** Each step's input, as JSON: a step that is run again must get a fresh copy. */
  inputs: string[] | undefined;
}

/** Calls a scene's hooks, and keeps `tracker` on the one that is running. */
export class Player {
  sim!: Sim;
  readonly jobs: JobQueue;
  private readonly options: PlayerOptions;

  constructor(options: PlayerOptions) {
    this.options = options;
    this.jobs = new JobQueue(options.host, options.conditions);
  }

  async create(): Promise<void> {
    const { scene, time, workers, seed } = this.options;
    const context = {
      seed: seed === undefined ? (scene.seed ?? 0) : inTypeOf(scene.seed, seed),
      params: scene.params ?? {},
      job: this.jobs.job,
      advance: time ? (ms: number) => workers.duringFrame(time.advance(ms)) : refuseAdvance,
    };
    const create = (): Promise<unknown> => this.call('create()', () => scene.create(context));
    this.sim = readSim(await (time ? time.whileCreating(create) : create()));
  }

  /** Makes the call that produces `step`. */
  async advance(step: number): Promise<void> {
    const { host, inputs, tracker, time, workers } = this.options;
    tracker.enter('step()', step);
    this.jobs.beginStep(step);
    workers.beginStep(step);
    const returned = this.sim.step(inputs && parseJson(inputs[step - 1] ?? ''));
    if (returned !== undefined) refuseGenerator('step()', await this.jobs.waitFor(returned));
    if (time) await time.settle();
    if (this.jobs.isBusy) await this.jobs.deliverDue();
    if (workers.isBusy) await workers.deliverDue();
    if (step % STEPS_PER_TASK === 0) await workers.during(host.nextTask());
    const ending = this.options.endStep();
    if (ending) await ending;
  }

  async call<Result>(
    hook: string,
    invoke: () => Result | PromiseLike<Result>,
    step?: number,
  ): Promise<Result> {
    this.options.tracker.enter(hook, step);
    const result = await this.jobs.waitFor(invoke());
    refuseGenerator(hook, result);
    if (this.options.time) await this.options.time.settle();
    if (this.jobs.isBusy) await this.jobs.deliverDue();
    return result;
  }
}

/** A game that is written for a bigint or a text would crash on a number. */
function inTypeOf(own: unknown, seed: number): number {
  const converted: unknown =
    typeof own === 'bigint' ? BigInt(seed) : typeof own === 'string' ? String(seed) : seed;
  return converted as number;
}

function refuseAdvance(): never {
  throw new DefinitionError(
    "it calls advance(), which needs virtual time. Add time: 'virtual' to the scene.",
  );
}
