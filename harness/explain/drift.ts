import { lastStepOf } from '../contract/definition.ts';
import { printsStamps } from './between-stamps.ts';
import { firstDifference } from './compare-results.ts';
import { mapPair, type Drift, type Pair } from './explanation.ts';
import type { Lab, Side } from './lab.ts';
import { Entities } from './entities.ts';

const SAMPLES = 100;
const SAMPLED_ENTITIES = 2000;

/** Runs both sides to the end, and measures how they move apart after `step`. */
export async function measureDrift(
  lab: Lab,
  sides: Pair<Side>,
  step: number,
): Promise<Drift | undefined> {
  // A program's own stamps hold no positions.
  if (sides.some(printsStamps)) return undefined;
  lab.announce('measuring how the runs move apart');
  const lastStep = Math.min(...sides.map(({ scene }) => lastStepOf(scene.definition)));
  const spread = Array.from(
    { length: SAMPLES - 1 },
    (_, index) => step + Math.round((index * (lastStep - step)) / (SAMPLES - 2)),
  );
  const dumpSteps = [...new Set([Math.max(0, step - 1), ...spread])];
  const [a, b] = await lab.runBoth(sides, {
    stopAtStep: lastStep,
    dumpSteps,
    dumpEntityLimit: SAMPLED_ENTITIES,
  });
  if (firstDifference(a, b) !== step) return undefined;

  const { layout } = sides[0].scene.definition;
  const samples = (a.states ?? []).flatMap((dump, index): Pair<Entities>[] => {
    const twin = b.states?.[index];
    return twin ? [[new Entities(dump, layout), new Entities(twin, layout)]] : [];
  });
  const last = samples.at(-1);
  // Without entities there are no positions to plot.
  if (!last || samples.flat().every(({ ids }) => ids.length === 0)) return undefined;
  const entities = mapPair(last, (state) =>
    state.ids.map((id, index) => ({ id, ...state.position(index) })),
  );
  return {
    distances: samples.map((pair) => ({
      step: pair[0].dump.step,
      distance: greatestDistance(pair),
    })),
    worlds: { step: lastStep, entities },
  };
}

function greatestDistance([a, b]: Pair<Entities>): number {
  return a
    .pairWith(b)
    .reduce((greatest, [index, partner]) => Math.max(greatest, a.distance(index, b, partner)), 0);
}
