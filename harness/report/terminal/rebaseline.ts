import { DRY_RUN, listMovedScenes, type MovedRow } from '../movement.ts';
import type { RebaselineReport } from '../report.ts';
import { formatReport } from './report.ts';
import { formatAnswer, type Paint } from './style.ts';

/** The check, what was stored, and what moved. */
export function formatRebaseline(report: RebaselineReport, paint: Paint): string {
  const moved = listMovedScenes(report).map(({ scene, when, rows, notMeasured }) => {
    const lines = [
      ...rows.map(describeRow),
      ...(notMeasured === undefined ? [] : [`only the stamps were compared: ${notMeasured}`]),
    ];
    return formatAnswer(paint, `${scene} moved ${when}`, lines);
  });
  const ending = report.isDryRun
    ? [`${DRY_RUN} To store it, run this again with --reason and without --dry-run.`]
    : [];
  return [formatReport(report, paint), ...moved, ...ending].join('\n\n');
}

function describeRow({ step, howMany, name, distance }: MovedRow): string {
  const example =
    distance === undefined ? `, such as ${name}` : `, most of all ${name} by ${distance}`;
  return `at step ${step}: ${howMany}${name === undefined ? '' : example}`;
}
