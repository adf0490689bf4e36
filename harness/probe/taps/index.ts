// Taps sit on the globals only in runs of `explain`. They must be in place before the scene loads.
import type { TapResults, Taps } from '../../contract/taps.ts';
import type { RunTracker } from '../tracker.ts';
import { DrawTap } from './draws.ts';
import { tapFunctions } from './functions.ts';
import { ResultFeeder, ResultRecorder } from './results.ts';

export interface InstalledTaps {
  isFull(): boolean;
  result(): TapResults;
}

export function installTaps(
  { recordResults, feed, recordDraws, replayDraws }: Taps,
  tracker: RunTracker,
): InstalledTaps {
  const results = feed ? new ResultFeeder(feed, tracker) : recordResults && new ResultRecorder();
  if (results) tapFunctions(feed?.kinds ?? recordResults!, results.answer);
  const draws = (recordDraws ?? replayDraws) && new DrawTap(tracker, replayDraws);
  return {
    isFull: () => draws?.isFull ?? false,
    result: () => ({ ...results?.result(), ...draws?.result() }),
  };
}
