import type { SceneReport } from '../../judge/verdict.ts';
import { listSome, plural } from '../../system/words.ts';
import { complainOfOrphans, describeScope, describeUpdate } from '../overview.ts';
import type { BaselineUpdate, RebaselineReport, Report } from '../report.ts';
import {
  countRuns,
  countVerdicts,
  describeNotices,
  describeNotRun,
  describeRuntimes,
  groupFindings,
} from '../words.ts';
import { indent, joinSections, paintVerdict, printable, type Paint } from './style.ts';
import { formatSceneTable } from './table.ts';

const MOST_RESULTS = 6;

/** What `verify`, `sanity`, `rebaseline` and `merge` print. */
export function formatReport(report: Report | RebaselineReport, paint: Paint): string {
  const { scenes, writeError } = report;
  return joinSections([
    scenes.length > 0
      ? [
          formatSceneTable(scenes, paint),
          ...describeRuntimes(scenes).map((line) => paint('dim', printable(line))),
        ]
      : [],
    [...describeNotRun(scenes), ...describeNotices(scenes)].map(printable),
    ...describeFindings(scenes, paint),
    ...complainOfOrphans(report).map(({ message, next }) => [
      printable(message),
      indent(`next: ${next}`),
    ]),
    writeError === undefined ? [] : [printable(writeError)],
    // Whoever names scenes knows that they are not all. Whoever merges may not.
    report.merged || report.origin?.shard ? describeScope(report) : [],
    'baselines' in report ? describeUpdates(report, paint) : summarize(report, paint),
  ]);
}

function describeFindings(scenes: readonly SceneReport[], paint: Paint): string[][] {
  return groupFindings(scenes).map(({ finding, scenes: same }) => {
    const [scene] = same;
    const showsAgreement =
      finding.divergence?.runs !== undefined && scene.agreement.some(({ runs }) => runs.length > 1);
    const agreement = scene.agreement
      .slice(0, MOST_RESULTS)
      .map(({ label, matchesBaseline }) => `[${label}${matchesBaseline ? ', the baseline' : ''}]`);
    const more = scene.agreement.length > MOST_RESULTS ? ' and more' : '';
    return [
      `${paint('bold', printable(listSome(same.map(({ name }) => name))))}: ${paintVerdict(paint, finding.verdict)}: ${printable(finding.message)}`,
      ...[
        ...(showsAgreement ? [`same result: ${agreement.join(' against ')}${more}`] : []),
        ...finding.details,
        `next: ${finding.next}`,
      ].map(indent),
    ];
  });
}

function summarize({ scenes, durationMs, merged }: Report, paint: Paint): string[] {
  if (scenes.length === 0) return [];
  const counts = countVerdicts(scenes).map(
    ({ verdict, count }) => `${count} ${paintVerdict(paint, verdict)}`,
  );
  const source = merged
    ? `from ${plural(merged.reports.length, 'report')}`
    : `${(durationMs / 1000).toFixed(1)} s`;
  return [
    `${plural(scenes.length, 'scene')}: ${counts.join(', ')} (${countRuns(scenes)}, ${source})`,
  ];
}

function describeUpdates({ baselines, pruned }: RebaselineReport, paint: Paint): string[] {
  const count = (...outcomes: BaselineUpdate['outcome'][]): number =>
    baselines.filter(({ outcome }) => outcomes.includes(outcome)).length;
  const compared = count('changed', 'confirmed', 'unchanged');
  const totals = [
    compared > 0 &&
      `${count('changed')} of ${compared} changed, ${compared - count('changed')} did not`,
    count('new') > 0 && `${count('new')} new`,
    count('refused') > 0 && paint('red', `${count('refused')} refused and left as before`),
    pruned.length > 0 && printable(`${pruned.length} pruned (${listSome(pruned)})`),
  ].filter(Boolean);
  return [
    ...baselines
      .filter(({ outcome }) => outcome !== 'unchanged')
      .map((update) => printable(describeUpdate(update))),
    `Baselines: ${totals.join('; ') || 'nothing to prune'}`,
  ];
}
