import type { Identity } from '../../../platforms/platform.ts';
import { formatCommand } from '../../judge/commands.ts';
import type { NotRun } from '../../judge/evidence.ts';
import { groupBy, identityKey } from '../../judge/runs.ts';
import { VERDICTS, type SceneReport } from '../../judge/verdict.ts';
import type { BaselineUpdate, RebaselineReport, Report } from '../report.ts';
import { listSome, paintVerdict, plural, printable, type Paint } from './style.ts';
import { formatSceneTable } from './table.ts';

/** What `verify`, `sanity`, `rebaseline` and `merge` print. */
export function formatReport(report: Report | RebaselineReport, paint: Paint): string {
  const { scenes, orphanBaselines, writeError } = report;
  const prune = formatCommand('rebaseline', [], { prune: true }, report.settings);
  const sections = [
    scenes.length > 0 ? [formatSceneTable(scenes, paint), ...describeRuntimes(scenes).map((line) => paint('dim', printable(line)))] : [],
    describeNotRun(scenes).map(printable),
    ...describeFindings(scenes, paint),
    orphanBaselines.length > 0 ? [printable(`Baselines whose scene is gone: ${listSome(orphanBaselines)}`), `  next: ${printable(prune)}`] : [],
    writeError === undefined ? [] : [printable(writeError)],
    'baselines' in report ? describeUpdates(report, paint) : [summarize(report, paint)],
  ];
  return sections.filter((lines) => lines.length > 0).map((lines) => lines.join('\n')).join('\n\n');
}

export function describeIdentity({ runtime, os, arch, emulated, details = {} }: Identity): string {
  const more = Object.entries(details).map(([name, value]) => `, ${name} ${value}`).join('');
  return `${runtime}, ${os} ${arch}${emulated ? `, emulated by ${emulated}` : ''}${more}`;
}

function describeRuntimes(scenes: readonly SceneReport[]): string[] {
  return groupBy(scenes.flatMap(({ runs }) => runs), identityKey).map(([{ identity }]) => `${identity.platform}: ${describeIdentity(identity)}`);
}

/** One line for each reason, whatever the number of scenes. */
export function describeNotRun(scenes: readonly SceneReport[]): string[] {
  const entries = scenes.flatMap((scene) => groupBy(scene.notRun, ({ reason }) => reason).map((items) => (
    { scene: scene.name, reason: items[0].reason, what: [...new Set(items.map((item) => nameOf(item, scene)))].join(', ') }
  )));
  return groupBy(entries, ({ what, reason }) => `${what}\n${reason}`).map((same) => {
    const where = same.length === scenes.length ? '' : ` for ${listSome(same.map(({ scene }) => scene))}`;
    return `Not run${where}: ${same[0].what} (${same[0].reason})`;
  });
}

function nameOf({ platform, variation, case: label }: NotRun, { runs }: SceneReport): string {
  if (variation === undefined) return platform ?? 'the comparison with the baseline';
  return label !== undefined && runs.some((run) => run.variation === variation) ? `${variation} with ${label}` : variation;
}

function describeFindings(scenes: readonly SceneReport[], paint: Paint): string[][] {
  const all = scenes.flatMap((scene) => scene.findings.map((finding) => ({ scene, finding })));
  // A missing platform is one problem, not one for each scene.
  return groupBy(all, ({ finding }) => JSON.stringify(finding)).map((same) => {
    const [{ scene, finding }] = same;
    const showsAgreement = finding.divergence?.runs !== undefined && scene.agreement.some(({ runs }) => runs.length > 1);
    const agreement = scene.agreement.slice(0, 6).map(({ label, matchesBaseline }) => `[${label}${matchesBaseline ? ', the baseline' : ''}]`);
    return [
      `${paint('bold', printable(listSome(same.map((item) => item.scene.name))))}: ${paintVerdict(paint, finding.verdict)}: ${printable(finding.message)}`,
      ...(showsAgreement ? [`  same result: ${printable(agreement.join(' against '))}${scene.agreement.length > 6 ? ' and more' : ''}`] : []),
      ...finding.details.map((detail) => `  ${printable(detail)}`),
      `  next: ${printable(finding.next)}`,
    ];
  });
}

function summarize({ scenes, durationMs }: Report, paint: Paint): string {
  const counts = VERDICTS.flatMap((verdict) => {
    const count = scenes.filter((scene) => scene.verdict === verdict).length;
    return count > 0 ? `${count} ${paintVerdict(paint, verdict)}` : [];
  });
  const runCount = scenes.reduce((total, { runs }) => total + runs.length, 0);
  return `${plural(scenes.length, 'scene')}: ${counts.join(', ')} (${plural(runCount, 'run')}, ${(durationMs / 1000).toFixed(1)} s)`;
}

function describeUpdates({ baselines, pruned }: RebaselineReport, paint: Paint): string[] {
  const count = (...outcomes: BaselineUpdate['outcome'][]): number => baselines.filter(({ outcome }) => outcomes.includes(outcome)).length;
  const compared = count('changed', 'confirmed', 'unchanged');
  const totals = [
    compared > 0 && `${count('changed')} of ${compared} changed, ${compared - count('changed')} did not`,
    count('new') > 0 && `${count('new')} new`,
    count('refused') > 0 && paint('red', `${count('refused')} refused and left as before`),
    pruned.length > 0 && printable(`${pruned.length} pruned (${listSome(pruned)})`),
  ].filter(Boolean);
  return [
    ...baselines.filter(({ outcome }) => outcome !== 'unchanged').map(({ scene, outcome, details }) => (
      printable(`${scene}: ${outcome}${details.length > 0 ? `: ${details.join('; ')}` : ''}`)
    )),
    `Baselines: ${totals.join('; ') || 'nothing to prune'}`,
  ];
}
