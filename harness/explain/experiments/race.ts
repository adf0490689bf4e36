import { mapPair } from '../explanation.ts';
import { rareAttempts, REPLAYS } from '../recording.ts';
import { bringsBack, catchDifference } from '../trace/flaky-search.ts';
import { TracedPair } from '../trace/traced-pair.ts';
import type { Experiment } from './experiment.ts';

const SUSPECT = 'the order in which promises settle';

/** Notes the order in which promises settle in two runs that differ, and then forces each order. */
export const raceExperiment: Experiment = {
  appliesTo: ({ verdict, isScript }) => isScript && verdict === 'flaky',
  async run({ lab, sides, step }) {
    lab.announce(`forcing ${SUSPECT}`);
    const pair = TracedPair.instrument(lab, sides);
    const caught = await catchDifference(pair, step, rareAttempts(lab), { order: 'record' });
    if (!caught) return { notTested: [`${SUSPECT}, since watching it hides the difference`] };
    const orders = mapPair(caught.runs, ({ trace }) => trace.order ?? []);
    if (String(orders[0]) === String(orders[1]))
      return { ruledOut: [`${SUSPECT}: the same in two runs that differ`] };
    const requests = mapPair(orders, (order) => ({ order }));
    if (!(await bringsBack(pair, caught, requests)))
      return {
        ruledOut: [`${SUSPECT} alone: forcing a run's order does not bring back its trail`],
      };
    const forced = pair.withRequests(requests);
    return {
      cause: {
        kind: 'race',
        summary: 'promises settle in another order from run to run, and the sim takes that order',
        evidence: `Forcing each side's order of completion brought back that side's trail ${REPLAYS} times of ${REPLAYS}.`,
      },
      steady: { sides: forced.sides, step: caught.step, pair: forced },
    };
  },
};
