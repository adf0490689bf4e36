import type { RunResult } from '../contract/run.ts';
import type { DrawSite } from '../contract/taps.ts';
import { firstDifference } from './compare-results.ts';
import type { Pair } from './explanation.ts';
import { Lab, type Side } from './lab.ts';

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
