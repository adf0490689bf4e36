// A program that prints its own stamps was seen at no other step. Experiments need not know that.
import { betweenStamps, isFinished, stepTrailsOf } from '../judge/runs.ts';
import type { SceneReport } from '../judge/verdict.ts';
import type { Explanation } from './explanation.ts';

/** For such a scene: adds the stamp before the difference, and words each step as a bound. */
export function withinStamps(scene: SceneReport, explanation: Explanation): Explanation {
  const run = scene.runs.find(isFinished);
  if (!scene.printsStamps || !run) return explanation;
  const { step, isBetweenStamps, cause, cure } = explanation;
  const stepTrails = stepTrailsOf(scene, run);
  return {
    ...explanation,
    // A difference that did not come back was not located.
    ...(!isBetweenStamps && betweenStamps(stepTrails, stepTrails, step)),
    cause: {
      ...cause,
      summary: asBounds(cause.summary),
      evidence: cause.evidence && asBounds(cause.evidence),
      ruledOut: cause.ruledOut.map(asBounds),
      notTested: cause.notTested.map(asBounds),
    },
    cure: cure && { ...cure, summary: asBounds(cure.summary) },
  };
}

function asBounds(text: string): string {
  return text
    .replace(/\b(?:at|from) step (?=\d)/g, 'by step ')
    .replace(/\bnot before step (?=\d)/g, 'not before the stamp of step ')
    .replace(/\bagree to step (?=\d)/g, 'agree at each stamp up to step ');
}
