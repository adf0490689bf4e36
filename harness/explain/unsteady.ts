import { setTimeout as sleep } from 'node:timers/promises';
import type { RunResult } from '../contract/run.ts';
import { firstDifference, firstTrailDifference } from './compare-results.ts';
import type { Inquiry } from './experiments/experiment.ts';
import type { Pair } from './explanation.ts';
import type { Side } from './lab.ts';
import { isBetweenBuilds } from './native/builds.ts';

/** A coin that the sim tosses gets through this many pairs of runs once in 32 times. */
const PAIRS = 3;

/** Long enough for `time()` to give another value. */
const PAUSE_MS = 1050;

/**
 * The side, if any, whose result changes from run to run. Two runs of a flaky scene can agree by
 * chance, so it may have been found `fragile` or `diverged`, and then any experiment may seem to
 * prove a cause. `isStepSteady` is false for a variation that differs at another step each time.
 */
export async function findUnsteadySide(
  inquiry: Inquiry,
  isStepSteady: boolean,
): Promise<Side | undefined> {
  const { lab, sides, step, verdict } = inquiry;
  lab.announce('running both sides again');
  const run = (): Promise<Pair<RunResult>> =>
    lab.runBoth(sides, isStepSteady ? { stopAtStep: step } : {});
  const first = await run();
  if (isBetweenBuilds(inquiry)) await sleep(PAUSE_MS, undefined, { signal: lab.session.signal });
  const pairs = [first];
  while (pairs.length < PAIRS) pairs.push(await run());

  const varies = (side: 0 | 1): boolean =>
    pairs.some((pair) => firstTrailDifference(pair[side], first[side]) !== undefined);
  if (varies(0)) return sides[0];
  const hasAgreed = pairs.some((pair) => firstDifference(...pair) === undefined);
  // A variation is at fault even if it differs in another way each time.
  return hasAgreed || (verdict === 'diverged' && varies(1)) ? sides[1] : undefined;
}
