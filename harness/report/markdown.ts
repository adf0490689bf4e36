// Users' text goes only into code spans and fences, where GitHub makes no link, mention, emoji or
// markup of it.
import { byVerdict, EXIT_CODES, type SceneReport } from '../judge/verdict.ts';
import { listSome, plural } from '../system/words.ts';
import {
  baselineCell,
  LEGEND,
  platformCell,
  platformColumns,
  SIGNS,
  variationCell,
  variationColumns,
  type Cell,
} from './grid.ts';
import {
  DRY_RUN,
  listMovedScenes,
  listUnmeasured,
  MOVED_HEAD,
  tabulateMove,
  type MovedScene,
} from './movement.ts';
import {
  describeScope,
  describeUpdates,
  findingLines,
  headline,
  listComplaints,
} from './overview.ts';
import type { Report } from './report.ts';
import {
  countVerdicts,
  describeNotices,
  describeNotRun,
  describeRuntimes,
  groupFindings,
  visible,
} from './words.ts';

/** GitHub drops the whole summary of a step that passes 1 MiB. */
const MOST_BYTES = 512 * 1024;
const MOST_ROWS = 200;
const MOST_LINES = 60;
const MOST_LINE_LENGTH = 1000;
const MARKS = { 0: '✅', 1: '❌', 2: '❌', 3: '⚠️' };

export function formatMarkdown(report: Report): string {
  const { command, exitCode, merged } = report;
  const scenes = report.scenes.toSorted(byVerdict);
  const counts = countVerdicts(scenes).map(({ verdict, count }) => `${count} ${verdict}`);
  const facts = [
    ...counts,
    ...(merged ? [`from ${plural(merged.reports.length, 'report')}`] : []),
    `exit code ${exitCode}`,
  ];
  const blocks = [
    `## ${scenes.length === 0 && exitCode === 0 ? '' : `${MARKS[exitCode]} `}samesim ${command}: ${headline(report, code)}`,
    facts.join(' · '),
    ...describeScope(report).map((line) => `> ${line}`),
    ...listComplaints(report).map(({ message, next }) =>
      fence([message, ...(next ? [`next: ${next}`] : [])]),
    ),
    ...('isDryRun' in report ? [`> ${DRY_RUN}`] : []),
    ...describeMoves(listMovedScenes(report)),
    ...(scenes.length > 0 ? [table(scenes), LEGEND] : []),
    ...groupFindings(scenes).map(
      ({ finding, scenes: same }) =>
        `**${finding.verdict}**: ${code(listSome(same.map(({ name }) => name)))}\n\n${fence([finding.message, ...findingLines(same[0], finding)])}`,
    ),
    ...section('Baselines', describeUpdates(report)),
    ...section('Not run', describeNotRun(scenes)),
    ...section('Notices', describeNotices(scenes)),
    ...section('Runtimes', describeRuntimes(scenes)),
  ];
  let bytes = 0;
  const kept = blocks.filter((block) => (bytes += Buffer.byteLength(block)) <= MOST_BYTES);
  return `${[...kept, ...(kept.length < blocks.length ? ['The rest is too long for a summary. See report.html.'] : [])].join('\n\n')}\n`;
}

function table(scenes: readonly SceneReport[]): string {
  const platforms = platformColumns(scenes);
  const variations = variationColumns(scenes);
  const hasBaselines = scenes.some(({ baseline }) => baseline !== undefined);
  const head = [
    'scene',
    'verdict',
    ...platforms.map(({ title, isEmulated }) => `${code(title)}${isEmulated ? ' (emulated)' : ''}`),
    ...(hasBaselines ? ['baseline'] : []),
    ...(variations.length > 0 ? ['variations'] : []),
  ];
  const rows = scenes
    .slice(0, MOST_ROWS)
    .map((scene) => [
      code(scene.name),
      EXIT_CODES[scene.verdict] === 0 ? scene.verdict : `**${scene.verdict}**`,
      ...[
        ...platforms.map((column) => platformCell(scene, column)),
        ...(hasBaselines ? [baselineCell(scene)] : []),
      ].map(formatCell),
      ...(variations.length > 0
        ? [
            formatVariations(
              variations.map((name) => ({ state: variationCell(scene, name).state, text: name })),
            ),
          ]
        : []),
    ]);
  const lines = tableLines(head, rows);
  if (scenes.length > MOST_ROWS)
    lines.push('', `The worst ${MOST_ROWS} of ${scenes.length} scenes. report.html has them all.`);
  return lines.join('\n');
}

function describeMoves(moved: readonly MovedScene[]): string[] {
  if (moved.length === 0) return [];
  const rows = moved
    .slice(0, MOST_ROWS)
    .flatMap((scene) => tabulateMove(scene, (text) => code(text.slice(0, MOST_LINE_LENGTH))));
  const unmeasured = listUnmeasured(moved);
  return [
    `### What moved\n\n${tableLines(MOVED_HEAD, rows).join('\n')}`,
    ...(moved.length > MOST_ROWS ? [`The first ${MOST_ROWS} of ${moved.length} scenes.`] : []),
    ...(unmeasured.length > 0 ? [fence(unmeasured)] : []),
    '### The check',
  ];
}

function tableLines(head: string[], rows: string[][]): string[] {
  return [head, head.map(() => '---'), ...rows].map(
    (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`,
  );
}

function formatCell({ state, text }: Cell): string {
  return state === 'none' ? SIGNS.none : `${SIGNS[state]} ${text}`;
}

function formatVariations(cells: readonly Cell[]): string {
  const passed = cells.filter(({ state }) => state === 'same').length;
  const failing = cells
    .filter(({ state }) => state === 'differs' || state === 'gap')
    .map(formatCell);
  return (
    [...failing, ...(passed > 0 ? [`${SIGNS.same} ${passed} of ${cells.length}`] : [])].join(
      ', ',
    ) || SIGNS.none
  );
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`### ${title}\n\n${fence(lines)}`] : [];
}

function code(text: string): string {
  const ticks = ticksAround(text, 1);
  const padding = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return `${ticks}${padding}${visible(text)}${padding}${ticks}`;
}

function fence(lines: readonly string[]): string {
  const shown =
    lines.length > MOST_LINES
      ? [...lines.slice(0, MOST_LINES - 1), `and ${lines.length - MOST_LINES + 1} more lines`]
      : lines;
  const text = shown
    .map((line) =>
      visible(line.length > MOST_LINE_LENGTH ? `${line.slice(0, MOST_LINE_LENGTH)}...` : line),
    )
    .join('\n');
  const ticks = ticksAround(text, 3);
  return `${ticks}text\n${text}\n${ticks}`;
}

function ticksAround(text: string, least: number): string {
  return '`'.repeat(
    (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least),
  );
}
