// Finds the origin of a difference between runs of one kind. No run can be repeated, so both are
// logged at once, and each one's values must bring back its own trail.
import type { TraceRequest } from '../../contract/trace.ts';
import { bisect } from '../bisect.ts';
import { firstTrailDifference } from '../compare-results.ts';
import { mapPair, type Pair } from '../explanation.ts';
import { ExperimentFailure } from '../lab.ts';
import { REPLAYS } from '../recording.ts';
import { compareLogs, streamOf } from './compare-logs.ts';
import { mostEventsOf } from './fed-sides.ts';
import type { Found } from './search.ts';
import { isFeedable, isPathSite } from './sites.ts';
import type { TracedPair, TracedRun } from './traced-pair.ts';

const MOST_CANDIDATES = 64;

/** Runs both sides until they differ. Gives undefined if they never do. */
export async function catchDifference(
  pair: TracedPair,
  stopAtStep: number,
  attempts: number,
  request: TraceRequest,
): Promise<{ runs: Pair<TracedRun>; step: number } | undefined> {
  for (let left = attempts; left > 0; left--) {
    const runs = await pair.runBoth(stopAtStep, request);
    const step = firstTrailDifference(...runs);
    if (step !== undefined) return { runs, step };
  }
  return undefined;
}

/** Whether each side's request gives that side's trail, every time. */
export async function bringsBack(
  pair: TracedPair,
  { runs, step }: { runs: Pair<TracedRun>; step: number },
  requests: Pair<TraceRequest>,
): Promise<boolean> {
  const replays = async (side: 0 | 1): Promise<boolean> =>
    firstTrailDifference(await pair.run(pair.sides[side], step, requests[side]), runs[side]) ===
    undefined;
  try {
    for (let left = REPLAYS; left > 0; left--)
      if ((await Promise.all([replays(0), replays(1)])).includes(false)) return false;
    return true;
  } catch (error) {
    if (error instanceof ExperimentFailure) return false;
    throw error;
  }
}

export async function searchFlaky(
  pair: TracedPair,
  caught: { runs: Pair<TracedRun>; step: number },
): Promise<Found> {
  const { runs, step } = caught;
  const { unequal, unpaired } = compareLogs(mapPair(runs, ({ trace }) => trace.log));
  const candidates = unequal
    .filter((mismatch) => mismatch.step <= step && isFeedable(pair.site(mismatch.stack[0])))
    .slice(0, MOST_CANDIDATES);
  const isEnough = (count: number): Promise<boolean> =>
    bringsBack(
      pair,
      caught,
      mapPair(runs, ({ trace }) => ({
        feeds: candidates.slice(0, count).map(({ key }) => streamOf(trace.log, key)),
        mostEvents: mostEventsOf(runs),
      })),
    );
  // It is nearly always among the first few.
  let count = Math.min(1, candidates.length);
  while (count > 0 && !(await isEnough(count))) {
    if (count === candidates.length) return { seen: candidates[0], runs };
    count = Math.min(count * 4, candidates.length);
  }
  const origin = count > 0 ? candidates[(await bisect(count, isEnough)) - 1] : undefined;
  return origin
    ? { confirmed: { ...origin, fedSide: 1, isWholeDifference: true }, runs }
    : { seen: unpaired.find(({ stack }) => !isPathSite(pair.site(stack[0]))), runs };
}
