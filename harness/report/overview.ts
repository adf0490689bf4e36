// What a reader must know first, in plain text.
import { LIMITS } from '../contract/limits.ts';
import type { ExplainedScene } from '../explain/explain-scene.ts';
import { isExplained, type Explanation } from '../explain/explanation.ts';
import { formatCommand } from '../judge/commands.ts';
import { formatShard } from '../judge/merge/shard.ts';
import { countWithExitCode, type Finding, type SceneReport } from '../judge/verdict.ts';
import { formatCount, formatMebibytes, listSome, plural } from '../system/words.ts';
import { describeWasm, keepKnown, showOrigin, type Fact, type MaybeFact } from './origin.ts';
import type { BaselineUpdate, RebaselineReport, Report } from './report.ts';

export const PAST_THE_DUMP = `state() differs past its first ${formatMebibytes(LIMITS.dumpedStateBytes)}. To find the path, ignore its largest parts`;

/** Past this, two numbers are plainly different, and the count says nothing. */
const MOST_ULPS = 1e9;

type MaybeExplained = SceneReport & Partial<Pick<ExplainedScene, 'explained' | 'notes'>>;

/** Something that fails the command and is no scene's verdict. */
export interface Complaint {
  title: string;
  message: string;
  next?: string;
}

/** `quote` guards a scene's name in formats that the whole line is not escaped for. */
export function headline(
  { scenes, exitCode }: Report,
  quote = (name: string): string => name,
): string {
  const [differing, open] = [countWithExitCode(scenes, 1), countWithExitCode(scenes, 3)];
  const some = (number: number): string =>
    scenes.length === 1 && scenes[0]
      ? quote(scenes[0].name)
      : `${number} of ${scenes.length} scenes`;
  const unverified = `${open === 1 ? 'is' : 'are'} not verified`;
  if (scenes.length === 0) return 'Nothing was checked';
  if (differing > 0)
    return `${some(differing)} ${differing === 1 ? 'differs' : 'differ'}${open > 0 ? `, and ${open} ${unverified}` : ''}`;
  if (open > 0) return `${some(open)} ${unverified}`;
  if (exitCode !== 0) return 'The runs agree, but the check is not complete';
  const isMatch = scenes.every(({ verdict }) => verdict === 'match');
  if (scenes.length === 1)
    return isMatch ? `${some(1)} matches its baseline` : `The runs of ${some(1)} agree`;
  return isMatch
    ? `All ${scenes.length} scenes match their baselines`
    : `The runs agree in all ${scenes.length} scenes`;
}

/** Why the report is not about the whole project, if it is not. */
export function describeScope({ scope, origin, scenes }: Report): string[] {
  if (!scope) return [];
  const [asked, total] = [scope.scenes.length, scope.projectSceneCount];
  const subset =
    asked < total
      ? [
          `Only ${asked} of the project's ${total} scenes ${asked === 1 ? 'was' : 'were'} asked for.`,
        ]
      : [];
  if (!origin?.shard) return subset;
  const share =
    scenes.length === 0
      ? 'has no scenes, so it checked nothing'
      : `has ${scenes.length} of ${plural(asked, 'scene')}`;
  return [...subset, `Shard ${formatShard(origin.shard)} ${share}. merge judges the whole run.`];
}

export function listComplaints(report: Report | RebaselineReport): Complaint[] {
  const { writeError, scenes, exitCode } = report;
  const refused =
    'baselines' in report ? report.baselines.filter(({ outcome }) => outcome === 'refused') : [];
  const complaints: Complaint[] = refused.map(({ scene, details }) => ({
    title: `baseline of ${scene}`,
    message: `The baseline of ${scene} was not stored: ${details.join('; ')}`,
  }));
  complaints.push(...complainOfOrphans(report));
  if (writeError !== undefined) complaints.push({ title: 'report files', message: writeError });
  const isSaid = complaints.length > 0 || scenes.some(({ findings }) => findings.length > 0);
  if (exitCode === 0 || isSaid) return complaints;
  const message = `The command ended with exit code ${exitCode}. See what it printed.`;
  return [{ title: 'exit code', message }];
}

export function complainOfOrphans({ orphanBaselines, settings }: Report): Required<Complaint>[] {
  if (orphanBaselines.length === 0) return [];
  const message = `Baselines whose scene is gone: ${listSome(orphanBaselines)}`;
  const next = formatCommand('rebaseline', [], { prune: true }, settings);
  return [{ title: 'orphan baselines', message, next }];
}

/** What `rebaseline` did, but for its refusals. */
export function describeUpdates(report: Report | RebaselineReport): string[] {
  if (!('baselines' in report)) return [];
  return [
    ...report.baselines
      .filter(({ outcome }) => outcome !== 'unchanged' && outcome !== 'refused')
      .map(describeUpdate),
    ...report.pruned.map((scene) => `${scene}: pruned`),
  ];
}

export function describeUpdate({ scene, outcome, details }: BaselineUpdate): string {
  return `${scene}: ${outcome}${details.length > 0 ? `: ${details.join('; ')}` : ''}`;
}

/** What follows a finding's message. */
export function findingLines(scene: SceneReport, finding: Finding): string[] {
  const explanation = explanationOf(scene, finding);
  if (!explanation) return [...finding.details, `next: ${finding.next}`];
  return [
    ...finding.details,
    ...explanationFacts(explanation).map(([label, text]) => `${label}: ${text}`),
    ...notesOf(scene),
  ];
}

export function explanationOf(
  { divergence, explained, findings }: MaybeExplained,
  finding: Finding,
): Explanation | undefined {
  return isExplained(divergence) &&
    finding === findings.find(({ verdict }) => verdict === explained)
    ? divergence
    : undefined;
}

/** What `explain` compared and what it could not. */
export function notesOf({ notes = [] }: MaybeExplained): string[] {
  return notes;
}

function explanationFacts(explanation: Explanation): Fact[] {
  const shown = showOrigin(explanation);
  const origin: Fact[] = shown ? [[shown.label, shown.headline], ...shown.facts] : [];
  return [...causeFacts(explanation), ...origin, ...closingFacts(explanation)];
}

/** What follows the origin. */
export function closingFacts({ wasm, cure }: Explanation): Fact[] {
  return keepKnown([
    ['in WASM', wasm && describeWasm(wasm)],
    [`cure, ${cure?.outcome}`, cure?.summary],
  ]);
}

export function causeFacts(explanation: Explanation): Fact[] {
  const { sides, cause, values, bits, onlyOn, skippedOnlyOn } = explanation;
  const bySide = (label: string, lists: Explanation['onlyOn']): MaybeFact[] =>
    sides.map((side, index) => [`${label} ${side}`, lists?.[index]?.join(', ')]);
  return keepKnown([
    ['first difference', describeDifference(explanation)],
    ...sides.map((side, index): MaybeFact => [
      side,
      values && `${values[index]}${bits ? ` (0x${bits[index]})` : ''}`,
    ]),
    ...bySide('only on', onlyOn),
    ...bySide('skipped only on', skippedOnlyOn),
    [cause.proven ? 'cause, proven' : 'cause, unknown', cause.summary],
    ['evidence', cause.evidence],
    ['ruled out', cause.ruledOut.join('; ')],
    ['not tested', cause.notTested.join('; ')],
  ]);
}

/** What follows two values that differ, such as `, 2 ULP apart`. */
export function describeGap({
  ulps,
  signedZero,
  isReordered,
}: Pick<Explanation, 'ulps' | 'signedZero' | 'isReordered'>): string {
  if (isReordered) return ' (the same keys in another order)';
  if (signedZero) return ', a signed zero';
  return ulps && ulps < MOST_ULPS ? `, ${formatCount(ulps)} ULP apart` : '';
}

function describeDifference({
  step,
  after,
  difference,
  entity,
  field,
  path,
  values,
  differingEntities,
  entityCounts,
  ...gap
}: Explanation): string {
  if (difference === undefined)
    return `${after === undefined ? '' : `after step ${after} and `}by step ${step}`;
  const apart = describeGap(gap);
  const inState = `${path}: ${values?.join(' against ')}${apart}`;
  const what = {
    state: path === undefined ? PAST_THE_DUMP : inState,
    value: `entity ${entity}, ${field}${apart} (${differingEntities} of ${entityCounts?.[0]} entities)`,
    reading: `the reading ${field}${apart}`,
    entities: `other entities exist (${entityCounts?.join(' against ')})`,
    order: `the same entities in another order, from entity ${entity}`,
  };
  return `step ${step}: ${what[difference]}`;
}
