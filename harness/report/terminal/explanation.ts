import type { EntityId } from '../../contract/scene.ts';
import type { Cause, Explanation, Pair } from '../../explain/explanation.ts';
import { formatCommand, platformList } from '../../judge/commands.ts';
import { describeWhen } from '../../judge/runs.ts';
import { isUnderWine } from '../../system/wine.ts';
import { formatCount, show } from '../../system/words.ts';
import { describeWasm, formatCodeFrame, formatHunk, showOrigin } from '../origin.ts';
import { describeGap, explanationOf, PAST_THE_DUMP } from '../overview.ts';
import type { ExplainReport } from '../report.ts';
import { describeNotices, describeRunsNotMade, describeRuntimes } from '../words.ts';
import { formatReport } from './report.ts';
import { formatAnswer, printable, type Paint } from './style.ts';

const HEADLINES: Record<string, string> = {
  flaky: 'is flaky',
  fragile: 'is fragile',
  diverged: 'diverges',
  changed: 'has changed',
};

/** The answer of `explain`, on one screen. */
export function formatExplanation(
  report: ExplainReport,
  paint: Paint,
  next = nextAfterExplain(report),
): string {
  const [scene] = report.scenes;
  const { name, divergence, explained, findings, notes } = scene;
  if (!divergence) {
    const verdict =
      report.exitCode === 0
        ? [
            'There is no difference to explain. For a rare one add --repeat 20, and for a fragile one --variation all.',
          ]
        : [];
    return [formatReport(report, paint), ...[...notes, ...verdict].map(printable)].join('\n');
  }
  const { sides, step, after, cure } = divergence;
  const when =
    explained === 'changed' && !divergence.difference
      ? `${after === undefined ? '' : `after step ${after} and `}by step ${step}`
      : describeWhen(divergence);
  const headline =
    explained === 'diverged'
      ? `between ${sides[0]} and ${sides[1]} ${when}`
      : `${when}: ${sides[0]} against ${sides[1]}`;
  const others = findings.filter((finding) => !explanationOf(scene, finding));
  const lines = [
    ...describeStates(divergence),
    ...describeCause(divergence.cause),
    ...describeOrigin(divergence),
    ...(divergence.wasm ? [`in WASM: ${describeWasm(divergence.wasm)}`] : []),
    ...(cure
      ? [
          `cure, ${cure.outcome === 'not tried' ? 'not tried' : 'tried'}${cure.outcome === 'not enough' ? ' and not enough' : ''}: ${cure.summary}`,
        ]
      : []),
    ...notes,
    ...describeRuntimes([scene]).filter(isUnderWine),
    ...others.map(({ verdict, message }) => `also ${verdict}: ${message}`),
    ...describeRunsNotMade(scene),
    ...describeNotices([scene]),
    ...(report.writeError === undefined ? [] : [report.writeError]),
    `next: ${next}`,
  ];
  return formatAnswer(paint, `${name} ${HEADLINES[explained ?? scene.verdict]} ${headline}`, lines);
}

function describeStates(explanation: Explanation): string[] {
  const {
    difference,
    entity,
    field,
    sides,
    entityCounts = [0, 0],
    differingEntities = 0,
    onlyOn,
    skippedOnlyOn,
  } = explanation;
  const share = `${formatCount(differingEntities)} of ${formatCount(entityCounts[0])} entities`;
  switch (difference) {
    case 'state':
      if (explanation.path === undefined) return [PAST_THE_DUMP];
      return [`${explanation.path}: ${describeValues(explanation)}`];
    case 'value':
      return [
        `entity ${show(entity)}, ${field}: ${describeValues(explanation)} (${share} ${differingEntities === 1 ? 'differs' : 'differ'})`,
        ...(explanation.idsArePositions
          ? [
              'they have swapped their values. If the ids are only positions, give each entity a lasting one',
            ]
          : []),
      ];
    case 'reading':
      return [
        `reading ${show(field)}: ${describeValues(explanation)}${entityCounts[0] > 0 ? ' (every entity is the same)' : ''}`,
      ];
    case 'entities':
      return [
        `entity ${show(entity)} exists on one side only (${entityCounts.map(formatCount).join(' entities against ')})`,
        ...listBySide('only', sides, onlyOn),
      ];
    case 'order':
      return [
        `the same entities come in another order, from entity ${show(entity)} on (${share} moved)`,
        ...listBySide('skipped entities only', sides, skippedOnlyOn),
        'look for creates and destroys off the sim clock: in a packed pool, even a skipped entity moves the others',
      ];
    case undefined:
      return [];
  }
}

function describeValues({ values = ['', ''], bits, ...gap }: Explanation): string {
  const both = values
    .map((value, side) => (bits ? `${value} (0x${bits[side]})` : value))
    .join(' against ');
  return both + describeGap(gap);
}

function listBySide(what: string, sides: Pair<string>, ids: EntityId[][] = []): string[] {
  return ids.flatMap((onSide, side) =>
    onSide.length > 0 ? `${what} on ${sides[side]}: ${onSide.map(show).join(', ')}` : [],
  );
}

function describeCause({ proven, summary, evidence, hunk, ruledOut, notTested }: Cause): string[] {
  const untested = notTested.map((line) => `  not tested: ${line}`);
  if (!proven)
    return [
      `cause unknown: ${summary}`,
      ...ruledOut.map((line) => `  ruled out: ${line}`),
      ...untested,
    ];
  return [
    `cause, proven: ${summary}`,
    `  ${evidence}`,
    ...(hunk ? formatHunk(hunk).map((line) => `    ${line}`) : []),
    ...untested,
  ];
}

function describeOrigin(explanation: Explanation): string[] {
  const shown = showOrigin(explanation);
  if (!shown) return [];
  const { label, headline, origin, facts } = shown;
  return [
    `${label}: ${headline}`,
    ...(origin.frame ? formatCodeFrame(origin.frame).map((line) => `  ${line}`) : []),
    ...facts.map(([name, text]) => (name === 'evidence' ? `  ${text}` : `  ${name}: ${text}`)),
  ];
}

export function nextAfterExplain({
  scenes: [{ name, platforms, explained, divergence }],
  settings,
  exitCode,
}: ExplainReport): string {
  const flags = {
    platform: platformList(platforms),
    variation: settings.variations.join(',') || undefined,
    repeat: settings.repeat,
  };
  if (exitCode === 3)
    return formatCommand(
      'explain',
      [name],
      { ...flags, repeat: Math.max(20, (settings.repeat ?? 0) * 2) },
      settings,
    );
  if (explained !== 'changed') return formatCommand('verify', [name], flags, settings);
  if (!divergence?.cause.proven && divergence?.cause.notTested.length)
    return 'look into what was not tested, above';
  if (!divergence?.cause.proven)
    return formatCommand('explain', [name], { against: 'REVISION' }, settings);
  return formatCommand('rebaseline', [name], { reason: 'what changed and why' }, settings);
}
