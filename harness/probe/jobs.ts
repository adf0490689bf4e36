import type { Host } from './host.ts';
import type { Conditions } from '../contract/run.ts';
import { SeededRandom } from './random.ts';
import type { Job } from '../contract/scene.ts';

/** Under the `jobs` variation, for a job's result and a worker's reply alike. */
export const LONGEST_HOLD_STEPS = 8;

/** What is requested before this step comes late. */
export function lateUntil({ lateJobs, disturbBeforeStep = Infinity }: Conditions = {}): number {
  return lateJobs ? disturbBeforeStep : 0;
}

interface HeldJob {
  /** In the order requested. */
  number: number;
  dueStep: number;
  isDone: boolean;
  handOver(): void;
}

/** Decides when the scene gets the results of its `job()` calls. */
export class JobQueue {
  wasUsed = false;
  private readonly host: Host;
  private readonly random: SeededRandom;
  /** Jobs requested before this step come late and shuffled. */
  private readonly lateUntilStep: number;
  private readonly held = new Set<HeldJob>();
  private requestCount = 0;
  private onJobDone: (() => void) | undefined;
  private step = 0;
  private isWaiting = false;
  private releasing: Promise<void> | undefined;

  constructor(host: Host, conditions: Conditions) {
    this.host = host;
    this.random = new SeededRandom(conditions.seed);
    this.lateUntilStep = lateUntil(conditions);
  }

  readonly job: Job = <Result>(work: () => Result | PromiseLike<Result>) =>
    new Promise<Result>((resolve) => {
      const result = new Promise<Result>((settle) => settle(work()));
      const holdSteps =
        this.step < this.lateUntilStep ? this.random.between(0, LONGEST_HOLD_STEPS) : 0;
      const job: HeldJob = {
        number: this.requestCount++,
        dueStep: this.step + holdSteps,
        isDone: false,
        handOver: () => resolve(result),
      };
      const finish = (): void => {
        job.isDone = true;
        this.onJobDone?.();
      };
      result.then(finish, finish);
      this.held.add(job);
      this.wasUsed = true;
      if (this.isWaiting) this.releaseWhileWaiting();
    });

  get isBusy(): boolean {
    return this.held.size > 0 || this.releasing !== undefined;
  }

  beginStep(step: number): void {
    this.step = step;
  }

  /** Awaits what a hook returned. If that takes more than promise callbacks, the hook is waiting, and gets every held result. */
  async waitFor<Result>(pending: Result | PromiseLike<Result>): Promise<Result> {
    this.isWaiting = true;
    if (this.held.size > 0) this.releaseWhileWaiting();
    try {
      return await pending;
    } finally {
      this.isWaiting = false;
    }
  }

  /** Between steps: hands over what is due, and whatever falls due by that. */
  async deliverDue(): Promise<void> {
    await this.releasing;
    while ([...this.held].some((job) => job.dueStep <= this.step)) await this.release(this.step);
  }

  private releaseWhileWaiting(): void {
    this.releasing ??= (async () => {
      await this.host.nextTask();
      while (this.isWaiting && this.held.size > 0) await this.release(Infinity);
      this.releasing = undefined;
    })();
  }

  private async release(upToStep: number): Promise<void> {
    const isLate = this.step < this.lateUntilStep;
    const due = [...this.held].filter((job) => job.dueStep <= upToStep);
    const firstNewNumber = this.requestCount;
    for (const next of isLate ? this.random.shuffled(due) : due) {
      if (!next.isDone) await this.host.nextTask();
      while (this.held.has(next)) {
        // Work that is still not done may be waiting for another job, such as one that it requested itself.
        const ready = next.isDone
          ? next
          : [...this.held].find((job) => job.isDone && (isLate || job.number >= firstNewNumber));
        if (ready) await this.handOver(ready);
        else await new Promise<void>((resolve) => (this.onJobDone = resolve));
      }
    }
  }

  /** Each result arrives in a task of its own, as a worker's message does. */
  private handOver(job: HeldJob): Promise<void> {
    this.held.delete(job);
    job.handOver();
    return this.host.nextTask();
  }
}
