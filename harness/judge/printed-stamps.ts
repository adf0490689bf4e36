// A program that prints its own stamps is seen only at those steps.
import { formatCount } from '../system/words.ts';
import type { Run, SceneEvidence } from './evidence.ts';
import { firstDifferentStep, isFinished, listRuns, stepTrailsOf } from './runs.ts';

/**
 * Fails each run that lacks a stamp of another, unless the two differ where both were seen. A stamp
 * that is missing shows no difference in the sim.
 */
export function withMissingStamps(scene: SceneEvidence): SceneEvidence {
  if (!scene.printsStamps) return scene;
  const finished = scene.runs.filter(isFinished);
  const distinct = [...new Map(finished.toReversed().map((run) => [run.trail, run])).values()];
  const check = (run: Run): Run => {
    const own = new Set(run.stamps.map(({ step }) => step));
    const stepTrails = stepTrailsOf(scene, run);
    for (const other of distinct) {
      const missing = other.stamps.find(({ step }) => !own.has(step));
      if (!missing || firstDifferentStep(stepTrails, stepTrailsOf(scene, other)) !== undefined)
        continue;
      const message = `the program printed no stamp for step ${missing.step}, and a run on ${listRuns([other], scene.runs)} did`;
      const remedy =
        'Make it print at the same steps in every run, and end steps with the last of them.';
      const failure = { kind: 'crash' as const, message, remedy, stepTrails };
      return { ...run, stamps: [], trail: undefined, failure };
    }
    return run;
  };
  return { ...scene, runs: scene.runs.map((run) => (isFinished(run) ? check(run) : run)) };
}

export function describePrintedStamps({ printsStamps, runs }: SceneEvidence): string[] {
  const [first, ...others] = (printsStamps && runs.find(isFinished)?.stamps) || [];
  if (!first) return [];
  const last = others.at(-1);
  return [
    last
      ? `only the program's own ${formatCount(others.length + 1)} stamps were compared, from step ${first.step} to ${last.step}. Nothing between them was seen`
      : `only the program's one stamp was compared, at step ${first.step}. Nothing between its start and that step was seen, nor that its digest ever changes`,
  ];
}
