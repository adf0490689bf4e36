// How a result has moved from its baseline, in figures that a reviewer can judge.
import type { Stamp, StoredReading } from '../../contract/stamp.ts';
import type { StateDump } from '../../contract/taps.ts';
import type { Layout } from '../../contract/scene.ts';
import { compareWithBaseline } from '../../judge/baseline.ts';
import type { Divergence } from '../../judge/verdict.ts';
import type { Baseline } from '../../project/baseline-format.ts';
import { unique } from '../../system/lists.ts';
import { parseReading } from '../compare-values.ts';
import { mapPair, type Pair } from '../explanation.ts';
import { Entities } from '../entities.ts';
import { measurePaths } from './paths.ts';
import { Tally, type Spread } from './tally.ts';

/** It has no `step` if nothing was seen to move, as when only the stamps' steps have changed. */
export interface Movement extends Partial<Omit<Divergence, 'runs'>> {
  /** At the first step that differs, and at the last that both have. */
  measures: Measure[];
  /** The commit that gave the old result. */
  against?: string;
  /** Why only the stamps were compared, if that is so. */
  notMeasured?: string;
}

/** A kind that neither side has is absent. */
export interface Measure {
  step: number;
  entities?: Spread;
  /** The values in `state()`. */
  paths?: Spread;
  readings?: Spread;
}

/** What the stamps alone can tell. */
export function readMovement(
  old: Baseline,
  layout: Layout,
  stamps: readonly Stamp[],
  notMeasured: string,
): Movement {
  const divergence = compareWithBaseline(old, layout, stamps)?.divergence;
  if (!divergence) return { measures: [], notMeasured };
  const stored = new Map(old.stamps.map((stamp) => [stamp.step, stamp.readings]));
  const measures = stamps.flatMap(({ step, readings }): Measure[] => {
    const before = stored.get(step);
    const spread = before && measureReadings([before, readings]);
    return spread ? [{ step, readings: spread }] : [];
  });
  return { ...divergence, isBetweenStamps: true, measures: measures.slice(-1), notMeasured };
}

export function measure(dumps: Pair<StateDump>, layout: Layout): Measure {
  const [before, after] = dumps;
  return {
    step: after.step,
    entities: measureEntities(mapPair(dumps, (dump) => new Entities(dump, layout))),
    paths:
      (before.state ?? after.state) && measurePaths(mapPair(dumps, ({ state }) => state?.bytes)),
    readings: measureReadings([before.readings, after.readings]),
  };
}

function measureEntities([old, fresh]: Pair<Entities>): Spread | undefined {
  const tally = new Tally();
  const pairs = fresh.pairWith(old);
  for (const [index, partner] of pairs) {
    if (fresh.differingSlot(index, old, partner) === undefined) tally.same();
    else tally.differs(() => String(fresh.ids[index]), fresh.distance(index, old, partner));
  }
  tally.unpaired({
    added: fresh.ids.length - pairs.length,
    removed: old.ids.length - pairs.length,
  });
  return tally.finish();
}

function measureReadings(readings: Pair<Record<string, StoredReading>>): Spread | undefined {
  const [old, fresh] = mapPair(readings, (side) => new Map(Object.entries(side)));
  const tally = new Tally();
  for (const name of unique([...fresh.keys(), ...old.keys()])) {
    const [was, is] = [old.get(name), fresh.get(name)];
    if (was === is) tally.same();
    else if (was === undefined) tally.unpaired({ added: 1 });
    else if (is === undefined) tally.unpaired({ removed: 1 });
    else tally.differsBy(() => name, [parseReading(was), parseReading(is)]);
  }
  return tally.finish();
}
