import { setTimeout as sleep } from 'node:timers/promises';
import { firstDifference } from '../compare-results.ts';
import type { Pair } from '../explanation.ts';
import type { Lab, Side } from '../lab.ts';

/** Long enough for `time()` to give another value. */
const PAUSE_MS = 1050;

/**
 * The side, if any, that gives another result a second later. With a seed from `time()`, two builds
 * differ or agree by when each starts, so any experiment on them may seem to be the cure.
 */
export async function findUnsteadySide(
  lab: Lab,
  sides: Pair<Side>,
  step: number,
): Promise<Side | undefined> {
  const before = await lab.runBoth(sides, { stopAtStep: step });
  await sleep(PAUSE_MS, undefined, { signal: lab.session.signal });
  const after = await lab.runBoth(sides, { stopAtStep: step });
  return sides.find((_, index) => firstDifference(before[index]!, after[index]!) !== undefined);
}
