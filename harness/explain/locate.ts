import { betweenStamps } from '../judge/runs.ts';
import type { Divergence } from '../judge/verdict.ts';
import { printsStamps } from './between-stamps.ts';
import { firstDifference } from './compare-results.ts';
import { compareStates } from './compare-states.ts';
import type { Pair, StateDifference } from './explanation.ts';
import type { Lab, Side } from './lab.ts';

export interface Location extends Omit<Divergence, 'runs'> {
  /** Absent if no pair of runs parted exactly where its states were taken. */
  states?: StateDifference;
}

/**
 * Runs both sides again up to `seenAtStep` and compares their states there. Gives undefined if the
 * difference does not come back.
 */
export async function locate(
  lab: Lab,
  sides: Pair<Side>,
  seenAtStep: number,
  attempts: number,
): Promise<Location | undefined> {
  lab.announce(`comparing the states at step ${seenAtStep}`);
  let step = seenAtStep;
  let hasComeBack = false;
  for (let left = attempts; left > 0; left--) {
    const taps = { stopAtStep: step, dumpSteps: [step - 1, step], dumpStateStep: step };
    const [a, b] = await lab.runBoth(sides, taps);
    const differingStep = firstDifference(a, b);
    if (differingStep === step && printsStamps(sides[1]))
      return { step, ...betweenStamps(a.stepTrails, b.stepTrails, step) };
    if (differingStep === step)
      return {
        step,
        states: compareStates([a.states ?? [], b.states ?? []], sides[0].scene.definition.layout),
      };
    if (differingStep === undefined || differingStep > step) continue;
    // Sides that vary from run to run can part earlier than before.
    [step, hasComeBack] = [differingStep, true];
  }
  return hasComeBack ? { step } : undefined;
}
