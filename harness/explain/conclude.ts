import { withOrigin, type Traced } from './cause-at-origin.ts';
import { findCure } from './cure.ts';
import { measureDrift } from './drift.ts';
import type { ExperimentResult, Inquiry, ProvenCause } from './experiments/experiment.ts';
import type { Cause, Explanation } from './explanation.ts';
import { tolerate } from './lab.ts';
import type { Location } from './locate.ts';
import { WASM_SNAPSHOT_CURE } from './snapshot-advice.ts';
import { traceOrigin } from './trace/origin.ts';
import { findWasmDifference } from './trace/wasm.ts';

export interface Conclusion {
  explanation: Explanation;
  /** False if the difference was seen, and did not come back to be studied. */
  cameBack: boolean;
}

const ORDER_ALONE: ProvenCause = {
  kind: 'order',
  summary: 'the order in which entities are reported',
  evidence: 'Both sides report the same entities at this step, in another order.',
};

/** A comparison with a revision has no verdict. */
type Compared = Pick<Inquiry, 'lab' | 'sides'> & Partial<Pick<Inquiry, 'verdict'>>;

/** Puts together where and why, tries the cure, and measures the drift. */
export async function conclude(
  compared: Compared,
  location: Location,
  found: ExperimentResult,
): Promise<Conclusion> {
  const { lab, sides, verdict } = compared;
  const { step, states, ...between } = location;
  const { ruledOut = [], notTested = [] } = found;
  const proven = found.cause ?? (states?.difference === 'order' ? ORDER_ALONE : undefined);
  const known: Cause = proven
    ? { ...proven, proven: true, ruledOut, notTested }
    : { ...unknownCause('no experiment showed it'), ruledOut, notTested };
  const [traced, drift] = await Promise.all([
    trace(compared, location, found, known),
    tolerate(notTested, () => measureDrift(lab, sides, step)),
  ]);
  const { origin, unconfirmed, wasm } = traced;
  const cause = withOrigin(known, traced, { verdict, states });
  const cure =
    wasm && cause.hook === 'restore'
      ? WASM_SNAPSHOT_CURE
      : await tolerate(notTested, () => findCure(lab, sides, cause));
  return {
    explanation: {
      step,
      ...between,
      sides: [sides[0].label, sides[1].label],
      ...states,
      cause,
      origin,
      unconfirmed,
      wasm,
      cure,
      drift,
    },
    cameBack: true,
  };
}

/** Looks for the line, unless an experiment has it. What it cannot do goes into `cause.notTested`. */
async function trace(
  { lab, sides, verdict }: Compared,
  { step, states }: Location,
  { origin, steady }: ExperimentResult,
  cause: Cause,
): Promise<Traced & Pick<Explanation, 'wasm'>> {
  if (origin ?? sides[1].scene.definition.native) return { origin };
  const { notTested } = cause;
  const pair = steady?.pair;
  const isFlaky = verdict === 'flaky' && !pair;
  const [traced, wasm] = await Promise.all([
    tolerate(notTested, () =>
      traceOrigin({ lab, sides, step, cause, path: states?.path, isFlaky, pair }),
    ),
    verdict === 'flaky'
      ? undefined
      : tolerate(notTested, () => findWasmDifference(lab, sides, step)),
  ]);
  if (traced?.notTested) notTested.push(traced.notTested);
  return { ...traced, wasm };
}

export function concludeGone({ sides, step }: Pick<Inquiry, 'sides' | 'step'>): Conclusion {
  return {
    explanation: {
      step,
      sides: [sides[0].label, sides[1].label],
      cause: unknownCause('the difference did not come back'),
    },
    cameBack: false,
  };
}

export function unknownCause(summary: string): Cause {
  return { kind: 'unknown', proven: false, summary, ruledOut: [], notTested: [] };
}
