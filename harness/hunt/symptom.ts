import type { Failure } from '../judge/evidence.ts';
import { compareIds } from '../judge/ids.ts';
import { firstDifferentStep } from '../judge/runs.ts';
import type { Played } from './play.ts';

/** What is wrong with one game on a pair of sides. */
export interface Symptom {
  step: number;
  /** Absent for a difference. */
  crash?: { side: 0 | 1; failure: Failure };
}

/** A run that fails after it went astray counts as a difference, since that came first. */
export function findSymptom(reference: Played, other: Played): Symptom | undefined {
  const [ownCrash, otherCrash] = [crashOf(reference), crashOf(other)];
  if (ownCrash) return { step: ownCrash.step ?? 0, crash: { side: 0, failure: ownCrash } };
  const step = findDifferentStep(reference, other);
  if (step !== undefined) return { step };
  return otherCrash && { step: otherCrash.step ?? 0, crash: { side: 1, failure: otherCrash } };
}

/** Shrinking must not wander from one fault to another. */
export function isSameFault(a: Symptom, b: Symptom): boolean {
  const wordsOf = ({ crash }: Symptom): string | undefined =>
    crash?.failure.message.replace(/, at or after step \d+|-?\d[\d.e+-]*/g, '');
  return a.crash?.side === b.crash?.side && wordsOf(a) === wordsOf(b);
}

/** A run that hangs or is killed cannot say where it was. */
export function lacksStep({ crash }: Symptom): boolean {
  return crash !== undefined && crash.failure.step === undefined;
}

/** It was played to the end, and broke the rule that something must happen. That is no crash. */
export function standsStill({ failure }: Played): boolean {
  return failure?.kind === 'rule' && failure.step === undefined;
}

/** Equal for two runs with the same result. */
export function keyOf({ result, failure }: Played): string {
  return result?.trail ?? `${failure?.message} ${failure?.stepTrails?.slice(-16)}`;
}

function crashOf(played: Played): Failure | undefined {
  return standsStill(played) ? undefined : played.failure;
}

function findDifferentStep(a: Played, b: Played): number | undefined {
  const [ours, theirs] = [stepTrailsOf(a), stepTrailsOf(b)];
  const lastStep = (): number => Buffer.byteLength(ours, 'base64') / 4 - 1;
  const steps = [
    ours === theirs ? undefined : firstDifferentStep(ours, theirs),
    compareIds(a.result?.idTrail, b.result?.idTrail).reorderedStep,
    b.result?.restoreMismatchStep,
    a.result && b.result && a.result.trail !== b.result.trail ? lastStep() : undefined,
  ].filter((step) => step !== undefined);
  return steps.length > 0 ? Math.min(...steps) : undefined;
}

function stepTrailsOf({ result, failure }: Played): string {
  return result?.stepTrails ?? failure?.stepTrails ?? '';
}
