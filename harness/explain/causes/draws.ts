import type { DrawSite } from '../../probe/inspection.ts';
import type { RunResult } from '../../probe/protocol.ts';
import type { Pair } from '../explanation.ts';
import { bisect, partingStep, type Lab, type Side } from '../lab.ts';
import { describeCall, siteOf, type Inquiry, type ProvenCause } from './inquiry.ts';

/** A fault of any other origin gives both sides' trails this many times each less than once in 60,000 tries. */
const REPLAYS = 8;

export interface Recording {
  /** Each side with what it drew, which it replays from now on. */
  sides: Pair<Side>;
  results: Pair<RunResult>;
  step: number;
}

/** Records runs of both sides until two differ. Gives undefined if none do. */
export async function recordDifference(lab: Lab, sides: Pair<Side>, attempts: number): Promise<Recording | undefined> {
  lab.announce('recording randomness and clocks');
  for (let left = attempts; left > 0; left--) {
    const results = await lab.runBoth(sides, { recordDraws: true });
    const step = partingStep(...results);
    if (step !== undefined) return { sides: [{ ...sides[0], replayDraws: results[0].draws }, { ...sides[1], replayDraws: results[1].draws }], results, step };
  }
  return undefined;
}

/**
 * A rare fault vanishes under any pin most of the time, so vanishing proves nothing.
 * Here each side's recorded values must bring back that side's own trail, every time.
 */
export async function findGuiltyDraw({ lab, ruledOut }: Pick<Inquiry, 'lab' | 'ruledOut'>, recording: Recording): Promise<ProvenCause | undefined> {
  const { sides: [a, b], results, step } = recording;
  const [ours, theirs] = [a.replayDraws!, b.replayDraws!];
  if (ours.length + theirs.length === 0) return void ruledOut.push('Math.random, crypto and the clocks: not called');
  const reproduces = async (side: 0 | 1, replayDraws: DrawSite[]): Promise<boolean> => (
    partingStep(await lab.run({ ...a, replayDraws }, { stopAtStep: step }), results[side]) === undefined
  );
  lab.announce('replaying each side');
  // Where only one side reached a call site, both get its values, so that nothing is left to chance.
  const whole = [withSites(theirs, ours), withSites(ours, theirs)] as const;
  for (const side of [0, 1] as const) {
    const replays = await Promise.all(Array.from({ length: REPLAYS }, () => reproduces(side, whole[side])));
    if (replays.includes(false)) return void ruledOut.push("Math.random, crypto and the clocks alone: replaying a run's values does not bring back its trail");
  }

  lab.announce('narrowing down the call site');
  // Of a deadline's two clock readings either one can be blamed. The one in the loop says more.
  const suspects = [...theirs].sort((first, second) => second.values.length - first.values.length);
  const siteCount = await bisect(suspects.length, async (count) => !await reproduces(0, withSites(whole[0], suspects.slice(0, count))));
  const guilty = suspects[siteCount - 1]!;
  const cleared = withSites(whole[0], suspects.slice(0, siteCount - 1));
  const own = cleared.find((site) => keyOf(site) === keyOf(guilty))!;
  const valueCount = await bisect(guilty.values.length, async (count) => (
    !await reproduces(0, withSites(cleared, [{ ...guilty, values: [...guilty.values.slice(0, count), ...own.values.slice(count)] }]))
  ));
  const { kind, name } = guilty;
  const callStep = guilty.steps[valueCount - 1]!;
  const place = siteOf(a, guilty.stack);
  return {
    kind,
    name,
    step: callStep,
    ...place,
    summary: describeCall(`${name}()`, callStep, place.site),
    evidence: `Replaying each side's recorded values brought back that side's trail ${REPLAYS} times of ${REPLAYS}, ` +
      `and the values of this call site, one of ${whole[0].length}, make the difference.`,
  };
}

/** `base`, with `replacements` in place of the same call sites. */
function withSites(base: readonly DrawSite[], replacements: readonly DrawSite[]): DrawSite[] {
  return [...new Map([...base, ...replacements].map((site) => [keyOf(site), site])).values()];
}

function keyOf({ name, stack }: DrawSite): string {
  return name + stack;
}
