// For what can be held still, and cannot be set to a second value that brings the difference back.
import type { Conditions } from '../../../contract/run.ts';
import type { Experiment, ProvenCause } from '../experiment.ts';
import { pin } from './pins.ts';
import { isFindingAmong } from './proof.ts';
import { countDiffering, findObstacle, tryProgram, under } from './runs.ts';

/** By luck, none of these runs and half of as many others differ less than once in 25,000 tries. */
const RUNS = 24;
const BATCH = 8;

interface Hold extends Omit<ProvenCause, 'evidence'> {
  name: string;
  label: string;
  held: Conditions;
  free: Conditions;
}

export const dataRaceExperiment = vanishingExperiment({
  kind: 'threads',
  name: 'a data race',
  summary: 'threads that run at the same time change the result, as in a data race',
  label: 'one thread running at a time',
  held: { threads: 'oldest first' },
  free: {},
});

export const layoutExperiment = vanishingExperiment({
  kind: 'address',
  name: 'the addresses of code, globals and the stack',
  summary: 'the result depends on the address of a function, a global or a local variable',
  label: 'address randomisation off',
  held: { fixedAddresses: true },
  free: { fixedAddresses: undefined },
});

function vanishingExperiment({ label, held, free, ...cause }: Hold): Experiment {
  return {
    appliesTo: (inquiry) => isFindingAmong(inquiry, ['flaky']),
    async run(inquiry) {
      const pinned = await pin(inquiry, inquiry.sides[1]);
      const reference = await tryProgram(inquiry, under(pinned, held));
      const obstacle = findObstacle(reference);
      if (obstacle !== undefined) return { notTested: [`${cause.name}: ${obstacle}`] };
      if (reference.result?.preloadedCalls?.threads === 0) return {};
      inquiry.lab.announce(`trying ${label}`);
      const undecided = { notTested: [`${cause.name}: the runs with ${label} were not decisive`] };
      let differing = 0;
      for (let runs = BATCH; runs <= RUNS; runs += BATCH) {
        if ((await countDiffering(inquiry, reference, reference.side, BATCH)) > 0)
          return held.threads
            ? undecided
            : { ruledOut: [`${cause.name} alone: with ${label}, runs still differ`] };
        differing += await countDiffering(inquiry, reference, under(pinned, free), BATCH);
        if (differing === 0) return undecided;
      }
      if (differing < RUNS / 2) return undecided;
      const evidence = `With ${label}, ${RUNS} runs of ${RUNS} gave one result. Without that, and with no other change, ${differing} of ${RUNS} differed from it.`;
      return { cause: { ...cause, evidence } };
    },
  };
}
