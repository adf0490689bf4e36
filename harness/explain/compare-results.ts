import type { RunResult } from '../contract/run.ts';
import { compareIds } from '../judge/ids.ts';
import { firstDifferentStep } from '../judge/runs.ts';

/** The first step at which two results differ, as far as both go. */
export function firstDifference(a: RunResult, b: RunResult): number | undefined {
  const steps = [firstTrailDifference(a, b), a.restoreMismatchStep, b.restoreMismatchStep].filter(
    (step) => step !== undefined,
  );
  return steps.length > 0 ? Math.min(...steps) : undefined;
}

/** The same, without the steps that a rollback ran ahead. */
export function firstTrailDifference(a: RunResult, b: RunResult): number | undefined {
  const { reorderedStep = Infinity } = compareIds(a.idTrail, b.idTrail);
  const sharedSteps = Math.min(
    ...[a, b].map(({ stepTrails }) => Buffer.byteLength(stepTrails, 'base64') / 4),
  );
  const step = Math.min(firstDifferentStep(a.stepTrails, b.stepTrails) ?? Infinity, reorderedStep);
  return step < sharedSteps ? step : undefined;
}

/** For two runs to the same step. */
export function isSameResult(a: RunResult, b: RunResult): boolean {
  return a.trail === b.trail && compareIds(a.idTrail, b.idTrail).reorderedStep === undefined;
}
