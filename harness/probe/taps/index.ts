// Taps sit on the globals only in runs of `explain`. They must be in place before the scene loads.
import type { Inspected, Inspection } from '../inspection.ts';
import type { Position } from '../position.ts';
import { DrawTap } from './draws.ts';
import { tapFunctions } from './functions.ts';
import { ResultFeeder, ResultRecorder } from './results.ts';

export interface Taps {
  isFull(): boolean;
  result(): Inspected;
}

export function installTaps({ recordResults, feed, recordDraws, replayDraws }: Inspection, position: Position): Taps {
  const results = feed ? new ResultFeeder(feed, position) : recordResults && new ResultRecorder();
  if (results) tapFunctions(feed?.kinds ?? recordResults!, results.answer);
  const draws = (recordDraws ?? replayDraws) && new DrawTap(position, replayDraws);
  return { isFull: () => draws?.isFull ?? false, result: () => ({ ...results?.result(), ...draws?.result() }) };
}
