import type { ProbeSink } from './probe.ts';

/** Sets how many pieces and particles are made, so it changes the hash. */
export type Tier = 'low' | 'high';

export interface Settings {
  readonly tier: Tier;
  /** An offline run is reproducible. A live one takes keys, clicks and power changes, and never waits for a job. */
  readonly mode: 'offline' | 'live';
  /** Takes what debug probes write. Without it they do not run. */
  readonly onProbe?: ProbeSink;
}
