import { withOrigin } from './cause-at-origin.ts';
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

/** Puts together where and why, tries the cure, and measures the drift. */
export async function conclude(
  { lab, sides, verdict }: Pick<Inquiry, 'lab' | 'sides'> & Partial<Pick<Inquiry, 'verdict'>>,
  { step, states, ...between }: Location,
  found: ExperimentResult,
): Promise<Conclusion> {
  const { ruledOut = [], notTested = [] } = found;
  const proven = found.cause ?? (states?.difference === 'order' ? ORDER_ALONE : undefined);
  const known: Cause = proven
    ? { ...proven, proven: true, ruledOut, notTested }
    : { ...unknownCause('no experiment showed it'), ruledOut, notTested };
  const pair = found.steady?.pair;
  const isFlaky = verdict === 'flaky' && !pair;
  const isTraced = !found.origin && !sides[1].scene.definition.native;
  const [traced = { origin: found.origin }, wasm, drift] = await Promise.all([
    isTraced
      ? tolerate(notTested, () =>
          traceOrigin({ lab, sides, step, cause: known, path: states?.path, isFlaky, pair }),
        )
      : undefined,
    isTraced && verdict !== 'flaky'
      ? tolerate(notTested, () => findWasmDifference(lab, sides, step))
      : undefined,
    tolerate(notTested, () => measureDrift(lab, sides, step)),
  ]);
  if (traced.notTested) notTested.push(traced.notTested);
  const { origin, unconfirmed } = traced;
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
