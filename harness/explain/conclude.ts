import type { Inquiry, ProvenCause } from './causes/inquiry.ts';
import { findCure } from './cure.ts';
import { measureDrift } from './drift.ts';
import type { Cause, Explanation } from './explanation.ts';
import { ExperimentFailure } from './lab.ts';
import type { Location } from './locate.ts';

export interface Conclusion {
  explanation: Explanation;
  /** False if the difference was seen, and did not come back to be studied. */
  cameBack: boolean;
}

/** Puts together where and why, tries the cure, and measures the drift. */
export async function conclude(inquiry: Inquiry, location: Location | undefined, proven: ProvenCause | undefined): Promise<Conclusion> {
  const { lab, sides, step, ruledOut, notTested } = inquiry;
  const labels: Explanation['sides'] = [sides[0].label, sides[1].label];
  if (!location) {
    const cause: Cause = { kind: 'unknown', proven: false, summary: 'the difference did not come back', ruledOut, notTested };
    return { explanation: { step, sides: labels, cause }, cameBack: false };
  }
  const found = proven ?? (location.states?.difference === 'order' ? ORDER_ALONE : undefined);
  const cause: Cause = found ? { ...found, proven: true, ruledOut, notTested } : { kind: 'unknown', proven: false, summary: 'no experiment showed it', ruledOut, notTested };
  const [cure, drift] = await Promise.all([
    tolerate(inquiry, () => findCure(lab, sides, cause)),
    tolerate(inquiry, () => measureDrift(lab, sides, location.step)),
  ]);
  return { explanation: { step: location.step, sides: labels, ...location.states, cause, cure, drift }, cameBack: true };
}

const ORDER_ALONE: ProvenCause = {
  kind: 'order',
  summary: 'the order in which entities are reported',
  evidence: 'Both sides report the same entities at this step, in another order.',
};

/** An experiment that cannot be made proves nothing and rules out nothing, and the report says so. */
export async function tolerate<Result>({ notTested }: Pick<Inquiry, 'notTested'>, experiment: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await experiment();
  } catch (error) {
    if (!(error instanceof ExperimentFailure)) throw error;
    return void notTested.push(`the suspect of an experiment that failed on ${error.message}`);
  }
}
