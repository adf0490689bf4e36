import type { DrawSite } from '../../contract/taps.ts';
import { bisect } from '../bisect.ts';
import { firstDifference } from '../compare-results.ts';
import { mapPair, NOT_RUN } from '../explanation.ts';
import type { Lab } from '../lab.ts';
import { recordDifference, REPLAYS, type Recording } from '../recording.ts';
import { describeCall, originAt, type Experiment, type ExperimentResult } from './experiment.ts';

const UNDECIDED_WITH_WORKERS =
  "Math.random, crypto and the clocks, since workers' timing and unbundled scripts are not replayed";

/**
 * Finds the call of randomness or a clock that makes the difference. A rare fault vanishes under
 * any pin most of the time, so vanishing proves nothing. Here each side's recorded values must
 * bring back that side's own trail, every time.
 */
export const drawExperiment: Experiment = {
  appliesTo: ({ verdict, isScript, varied }) =>
    isScript && (verdict === 'flaky' || varied?.variation === 'clock'),
  async run({ lab, sides, recording }) {
    const recorded = recording ?? (await recordDifference(lab, sides, 1));
    return recorded ? findDraw(lab, recorded) : {};
  },
};

async function findDraw(
  lab: Lab,
  { sides: [a, b], results, step }: Recording,
): Promise<ExperimentResult> {
  const [ours, theirs] = [a.replayDraws, b.replayDraws];
  // A worker's script may be one that is not tapped, and its timing can spoil any replay.
  const hasWorkers = results.some(({ features }) => features.includes('worker'));
  const notFound = (finding: string): ExperimentResult =>
    hasWorkers ? { notTested: [UNDECIDED_WITH_WORKERS] } : { ruledOut: [finding] };
  if (ours.length + theirs.length === 0)
    return notFound('Math.random, crypto and the clocks: not called');
  const reproduces = async (side: 0 | 1, replayDraws: DrawSite[]): Promise<boolean> =>
    firstDifference(await lab.run({ ...a, replayDraws }, { stopAtStep: step }), results[side]) ===
    undefined;
  lab.announce('replaying each side');
  // Where only one side reached a call site, both get its values, so that nothing is left to
  // chance.
  const whole = [withSites(theirs, ours), withSites(ours, theirs)] as const;
  for (const side of [0, 1] as const) {
    const replays = await Promise.all(
      Array.from({ length: REPLAYS }, () => reproduces(side, whole[side])),
    );
    if (replays.includes(false))
      return notFound(
        "Math.random, crypto and the clocks alone: replaying a run's values does not bring back its trail",
      );
  }

  lab.announce('narrowing down the call site');
  // Of a deadline's two clock readings either one can be blamed. The one in the loop says more.
  const suspects = theirs.toSorted((first, second) => second.values.length - first.values.length);
  const siteCount = await bisect(
    suspects.length,
    async (count) => !(await reproduces(0, withSites(whole[0], suspects.slice(0, count)))),
  );
  const found = suspects[siteCount - 1];
  if (!found) return {};
  const cleared = withSites(whole[0], suspects.slice(0, siteCount - 1));
  const ownValues = cleared.find((site) => keyOf(site) === keyOf(found))?.values ?? [];
  const withFirstValues = (count: number): DrawSite[] => {
    const values = [...found.values.slice(0, count), ...ownValues.slice(count)];
    return withSites(cleared, [{ ...found, values }]);
  };
  const valueCount = await bisect(
    found.values.length,
    async (count) => !(await reproduces(0, withFirstValues(count))),
  );
  const { kind, name } = found;
  const callStep = found.steps[valueCount - 1] ?? 0;
  const values = mapPair([ownValues, found.values], (drawn) =>
    String(drawn[valueCount - 1] ?? NOT_RUN),
  );
  const origin = originAt(lab, a, found.stack, { expression: `${name}()`, step: callStep, values });
  const evidence =
    `Replaying each side's recorded values brought back that side's trail ${REPLAYS} times of ${REPLAYS}, ` +
    `and the values of this call site, one of ${whole[0].length}, make the difference.`;
  return {
    cause: {
      kind,
      name,
      step: callStep,
      summary: describeCall(`${name}()`, a, callStep, origin?.site),
      evidence,
    },
    origin,
  };
}

/** `base`, with `replacements` in place of the same call sites. */
function withSites(base: readonly DrawSite[], replacements: readonly DrawSite[]): DrawSite[] {
  return [...new Map([...base, ...replacements].map((site) => [keyOf(site), site])).values()];
}

function keyOf({ name, stack }: DrawSite): string {
  return name + stack;
}
