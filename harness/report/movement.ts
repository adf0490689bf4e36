// What `rebaseline` says of the results that moved, in plain text that each reporter escapes.
import type { Measure, Movement } from '../explain/movement/movement.ts';
import type { Spread } from '../explain/movement/tally.ts';
import { describeWhen } from '../judge/runs.ts';
import { formatCount } from '../system/words.ts';
import type { RebaselineReport, Report } from './report.ts';

export const DRY_RUN = 'This was a dry run, which wrote nothing.';

const KINDS = ['entities', 'paths', 'readings'] as const;

export interface MovedScene {
  scene: string;
  /** Such as `from step 7`. */
  when: string;
  rows: MovedRow[];
  /** Why only the stamps were compared. */
  notMeasured?: string;
}

export interface MovedRow {
  step: number;
  /** Such as `2 of 3 entities`. */
  howMany: string;
  /** The one that moved farthest, or else the first. It is the user's text. */
  name?: string;
  distance?: string;
}

export const MOVED_HEAD = ['scene', 'moved', 'at step', 'differing', 'most of all', 'by'];

/** The cells under `MOVED_HEAD`. `code` sets the user's text. */
export function tabulateMove<Code>(
  { scene, when, rows }: MovedScene,
  code: (text: string) => Code,
): (string | Code)[][] {
  const [first = ['', '', '', ''], ...others] = rows.map(({ step, howMany, name, distance }) => [
    String(step),
    howMany,
    name === undefined ? '' : code(name),
    distance ?? '',
  ]);
  return [[code(scene), when, ...first], ...others.map((cells) => ['', '', ...cells])];
}

export function listUnmeasured(moved: readonly MovedScene[]): string[] {
  return moved.flatMap(({ scene, notMeasured }) =>
    notMeasured === undefined ? [] : `${scene}: only the stamps were compared: ${notMeasured}`,
  );
}

export function listMovedScenes(report: Report | RebaselineReport): MovedScene[] {
  if (!('baselines' in report)) return [];
  return report.baselines.flatMap(({ scene, movement }) => {
    if (!movement) return [];
    const { step, measures, notMeasured } = movement;
    const rows = step === undefined ? [] : measures.flatMap(listRows);
    return { scene, when: describeStart(movement), rows, notMeasured };
  });
}

function describeStart({ step, after, isBetweenStamps, measures: [last] }: Movement): string {
  if (step !== undefined) return describeWhen({ step, after, isBetweenStamps }, 'from');
  return last ? `not up to step ${last.step}, where one side ends` : 'at no stamp that both have';
}

function listRows(measure: Measure): MovedRow[] {
  const { step } = measure;
  return KINDS.flatMap((kind) => {
    const spread = measure[kind];
    if (!spread) return [];
    const { name: own, distance } = spread.example ?? {};
    // A bare number would be taken for a figure.
    const name = kind === 'entities' && /^\d+$/.test(own ?? '') ? `entity ${own}` : own;
    const amount = distance === undefined ? undefined : String(Number(distance.toPrecision(3)));
    return { step, howMany: describeCount(spread, kind), name, distance: amount };
  });
}

function describeCount(
  { differing, total, added, removed, isPartial }: Spread,
  kind: string,
): string {
  const remarks = [
    added > 0 && `${formatCount(added)} added`,
    removed > 0 && `${formatCount(removed)} removed`,
    isPartial && 'in the start of the state',
  ].filter(Boolean);
  const count = `${formatCount(differing)} of ${formatCount(total)} ${kind}`;
  return remarks.length > 0 ? `${count} (${remarks.join(', ')})` : count;
}
