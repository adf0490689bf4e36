import type { Host } from './host.ts';
import type { Conditions } from './protocol.ts';
import { SeededRandom } from './random.ts';
import type { Job } from './scene.ts';

const LONGEST_HOLD_STEPS = 8;

interface HeldJob {
  dueStep: number;
  /** Resolves, when the work is done, to the function that hands over its result. */
  done: Promise<() => void>;
}

/** Decides when the scene gets the results of its `job()` calls. */
export class JobQueue {
  wasUsed = false;
  private readonly host: Host;
  private readonly random: SeededRandom;
  /** Jobs requested before this step come late and shuffled. */
  private readonly lateUntilStep: number;
  private held: HeldJob[] = [];
  private step = 0;
  private isWaiting = false;
  private releasing: Promise<void> | undefined;

  constructor(host: Host, conditions: Conditions) {
    this.host = host;
    this.random = new SeededRandom(conditions.seed);
    this.lateUntilStep = conditions.lateJobs ? (conditions.calmFromStep ?? Infinity) : 0;
  }

  readonly job: Job = <Result>(work: () => Result | PromiseLike<Result>) => new Promise<Result>((resolve) => {
    const result = new Promise<Result>((settle) => settle(work()));
    const handOver = (): void => resolve(result);
    const holdSteps = this.step < this.lateUntilStep ? this.random.between(0, LONGEST_HOLD_STEPS) : 0;
    this.held.push({ dueStep: this.step + holdSteps, done: result.then(() => handOver, () => handOver) });
    this.wasUsed = true;
    if (this.isWaiting) this.releaseWhileWaiting();
  });

  get isBusy(): boolean {
    return this.held.length > 0 || this.releasing !== undefined;
  }

  beginStep(step: number): void {
    this.step = step;
  }

  /** Awaits what a hook returned. If that takes more than promise callbacks, the hook is waiting, and gets every held result. */
  async waitFor<Result>(pending: Result | PromiseLike<Result>): Promise<Result> {
    this.isWaiting = true;
    if (this.held.length > 0) this.releaseWhileWaiting();
    try {
      return await pending;
    } finally {
      this.isWaiting = false;
    }
  }

  /** Between steps: hands over what is due, and whatever falls due by that. */
  async deliverDue(): Promise<void> {
    await this.releasing;
    while (this.held.some((job) => job.dueStep <= this.step)) await this.release(this.step);
  }

  private releaseWhileWaiting(): void {
    this.releasing ??= (async () => {
      await this.host.nextTask();
      while (this.isWaiting && this.held.length > 0) await this.release(Infinity);
      this.releasing = undefined;
    })();
  }

  private async release(upToStep: number): Promise<void> {
    const due = this.held.filter((job) => job.dueStep <= upToStep);
    this.held = this.held.filter((job) => job.dueStep > upToStep);
    for (const job of this.step < this.lateUntilStep ? this.random.shuffled(due) : due) {
      (await job.done)();
      // Each result arrives in a task of its own, as a worker's message does.
      await this.host.nextTask();
    }
  }
}
