// A program that prints its own stamps was seen at no other step, so each step is only a bound.
import { lastStepOf } from '../contract/definition.ts';
import { betweenStamps, isFinished, stepTrailsOf } from '../judge/runs.ts';
import type { SceneReport } from '../judge/verdict.ts';
import type { Explanation } from './explanation.ts';
import type { Side } from './lab.ts';

export function printsStamps({ scene }: Side): boolean {
  return scene.definition.native?.stamps !== undefined;
}

export function atStep(side: Side, step: number): string {
  return `${printsStamps(side) ? 'by' : 'at'} step ${step}`;
}

/** Follows `agree`. */
export function upToStep(side: Side, step = lastStepOf(side.scene.definition)): string {
  return `${printsStamps(side) ? 'at each stamp up ' : ''}to step ${step}`;
}

/** Adds the stamp before a difference that no pair of runs has located. */
export function withinStamps(scene: SceneReport, explanation: Explanation): Explanation {
  const run = scene.runs.find(isFinished);
  if (!scene.printsStamps || !run || explanation.isBetweenStamps) return explanation;
  const stepTrails = stepTrailsOf(scene, run);
  return { ...explanation, ...betweenStamps(stepTrails, stepTrails, explanation.step) };
}
