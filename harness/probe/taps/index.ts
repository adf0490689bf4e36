// Taps sit on the globals only in runs of `explain`. They must be in place before the scene loads.
import type { TapResults, Taps } from '../../contract/taps.ts';
import { Tracer } from '../trace/tracer.ts';
import type { RunTracker } from '../tracker.ts';
import { DrawRecorder, tapDraws, type Draw } from './draws.ts';
import { tapFunctions } from './functions.ts';
import { ResultFeeder, ResultRecorder } from './results.ts';

export interface InstalledTaps {
  /** A recording that has reached its limit ends the run early. */
  isFull(): boolean;
  /** Takes a draw that a worker made. */
  recordDraw: (draw: Draw) => void;
  /** Gives a promise if the step must wait for others to settle. */
  endStep(): Promise<void> | undefined;
  result(): TapResults;
}

export function installTaps(
  { recordResults, feed, recordDraws, replayDraws, trace, stopAtStep = 0 }: Taps,
  tracker: RunTracker,
): InstalledTaps {
  const results = feed ? new ResultFeeder(feed, tracker) : recordResults && new ResultRecorder();
  if (results) tapFunctions(feed?.kinds ?? recordResults!, results.answer);
  const recorder = recordDraws && !replayDraws ? new DrawRecorder(tracker) : undefined;
  const recordDraw = (draw: Draw): void => recorder?.record(draw);
  if (recordDraws ?? replayDraws) tapDraws('', replayDraws, recordDraw);
  const tracer = trace && new Tracer(trace, tracker, stopAtStep);
  tracer?.install();
  return {
    isFull: () => recorder?.isFull ?? false,
    recordDraw,
    endStep: () => tracer?.order?.catchUp(),
    result: () => ({ ...results?.result(), draws: recorder?.draws, trace: tracer?.result() }),
  };
}
