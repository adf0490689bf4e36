// What a reader should know, and that changes no verdict.
import { groupBy, unique } from '../system/lists.ts';
import type { SceneEvidence } from './evidence.ts';
import { compareRunIds } from './ids.ts';
import { describePrintedStamps } from './printed-stamps.ts';
import { isFinished, resultKey } from './runs.ts';

export function findNotices(scene: SceneEvidence): string[] {
  const fromRuns = scene.runs.flatMap(({ notices = [] }) => notices);
  return unique([
    ...(scene.buildNotices ?? []),
    ...fromRuns,
    ...describePrintedStamps(scene),
    ...describeRenamedIds(scene),
  ]);
}

function describeRenamedIds(scene: SceneEvidence): string[] {
  const steps = groupBy(scene.runs.filter(isFinished), resultKey).flatMap(([first, ...others]) =>
    others.flatMap((run) => compareRunIds(scene, first, run).renamedStep ?? []),
  );
  if (steps.length === 0) return [];
  const step = steps.reduce((earliest, other) => Math.min(earliest, other));
  return [
    `runs with the same records have other ids, first at step ${step}. That passes, and the order of such ids is not compared`,
  ];
}
