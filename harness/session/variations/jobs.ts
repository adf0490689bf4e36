import { needsHooks, type Variation } from './variation.ts';

/** Two schedules, since one can deliver a scene's few jobs on time by chance. */
export const jobs: Variation = (seed) =>
  [1, 2].map((schedule) => ({
    label: `schedule ${schedule}`,
    conditions: { lateJobs: true, seed: seed * 2 + schedule },
    obstacle: (features) => (features.includes('worker') ? undefined : needsHooks('job')(features)),
  }));
