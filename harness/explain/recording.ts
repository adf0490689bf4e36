import type { RunResult } from '../contract/run.ts';
import type { DrawSite } from '../contract/taps.ts';
import { firstDifference } from './compare-results.ts';
import type { Pair } from './explanation.ts';
import type { Lab, Side } from './lab.ts';

/** A fault of any other origin gives both sides' trails this many times each less than once in 60,000 tries. */
export const REPLAYS = 8;

/** Pairs of runs that hunt a rare fault: one in seven escapes them about once in 70,000 hunts. */
const RARE_ATTEMPTS = 40;

export function rareAttempts({ session }: Lab): number {
  return Math.max(RARE_ATTEMPTS, (session.project.repeat ?? 0) * 2);
}

export interface Recording {
  /** Each side with what it drew, which it replays from now on. */
  sides: Pair<Side & { replayDraws: DrawSite[] }>;
  results: Pair<RunResult>;
  step: number;
}

/**
 * Records what both sides draw from randomness and the clocks, until two runs differ. Gives
 * undefined if none do.
 */
export async function recordDifference(
  lab: Lab,
  [a, b]: Pair<Side>,
  attempts: number,
): Promise<Recording | undefined> {
  lab.announce('recording randomness and clocks');
  for (let left = attempts; left > 0; left--) {
    const results = await lab.runBoth([a, b], { recordDraws: true });
    const [{ draws: ours = [] }, { draws: theirs = [] }] = results;
    const step = firstDifference(...results);
    if (step !== undefined)
      return {
        sides: [
          { ...a, replayDraws: ours },
          { ...b, replayDraws: theirs },
        ],
        results,
        step,
      };
  }
  return undefined;
}
