import pLimit, { type LimitFunction } from 'p-limit';
import type { Project } from '../project/project.ts';

/**
 * Starts runs in the order asked, `jobs` at a time. Where the user has set no limit, the last run
 * that waits starts at once: it would otherwise run alone, with the other cores idle.
 */
export class RunQueue {
  private readonly jobs: number;
  private readonly mayAddLastRun: boolean;
  private readonly limit: LimitFunction;

  constructor({ jobs, hasJobsLimit }: Pick<Project, 'jobs' | 'hasJobsLimit'>) {
    this.jobs = jobs;
    this.mayAddLastRun = !hasJobsLimit && jobs > 1;
    this.limit = pLimit(jobs);
  }

  async add<Result>(run: () => Promise<Result>): Promise<Result> {
    const result = this.limit(run);
    this.lookForLastRun();
    try {
      return await result;
    } finally {
      this.lookForLastRun();
    }
  }

  /** It looks a moment later, since runs are asked for in bursts. */
  private lookForLastRun(): void {
    if (!this.mayAddLastRun) return;
    const { jobs, limit } = this;
    limit.concurrency = jobs;
    setImmediate(() => {
      if (limit.activeCount === jobs && limit.pendingCount === 1) limit.concurrency = jobs + 1;
    });
  }
}
