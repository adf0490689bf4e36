// Wording that the reporters share. Everything here is plain text, which each reporter escapes in
// its own way.
import type { Identity } from '../contract/platform.ts';
import type { NotRun, Run } from '../judge/evidence.ts';
import { representatives } from '../judge/runs.ts';
import { VERDICTS, type Finding, type SceneReport, type Verdict } from '../judge/verdict.ts';
import { groupBy, unique } from '../system/lists.ts';
import { isUnderWine } from '../system/wine.ts';
import { listSome, plural } from '../system/words.ts';

/**
 * Text on one line, with escapes for characters that cannot be seen, that reorder others, or that
 * XML cannot hold.
 */
export function visible(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu,
    (character) => (character === '\n' ? '\\n' : escapeUnit(character)),
  );
}

/**
 * JSON with the same meaning, and nothing in it that a CI log or a terminal would obey, such as
 * `##[error]`.
 */
export function formatLogSafeJson(data: unknown): string {
  return JSON.stringify(data, null, 2).replace(
    /#(?=#\w*\[)|[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    escapeUnit,
  );
}

function escapeUnit(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** False for a scene that has only `state()` or `readings()`, whose count of 0 means nothing. */
export function hasEntities(stamps: readonly { entities: number; skipped?: number }[]): boolean {
  return stamps.some(({ entities, skipped = 0 }) => entities + skipped > 0);
}

export function describeNotices(scenes: readonly SceneReport[]): string[] {
  const all = scenes.flatMap(({ name, notices }) => notices.map((notice) => ({ name, notice })));
  return groupBy(all, ({ notice }) => notice).map(
    (same) => `Notice for ${listSome(same.map(({ name }) => name))}: ${same[0].notice}`,
  );
}

export function countVerdicts(
  scenes: readonly SceneReport[],
): { verdict: Verdict; count: number }[] {
  return VERDICTS.map((verdict) => ({
    verdict,
    count: scenes.filter((scene) => scene.verdict === verdict).length,
  })).filter(({ count }) => count > 0);
}

export function countRuns(scenes: readonly SceneReport[]): string {
  return plural(scenes.flatMap(({ runs }) => runs).length, 'run');
}

/** A missing platform is one problem, not one for each scene. */
export function groupFindings(
  scenes: readonly SceneReport[],
): { finding: Finding; scenes: [SceneReport, ...SceneReport[]] }[] {
  const all = scenes.flatMap((scene) => scene.findings.map((finding) => ({ scene, finding })));
  return groupBy(all, ({ finding }) => JSON.stringify(finding)).map(([first, ...others]) => ({
    finding: first.finding,
    scenes: [first.scene, ...others.map(({ scene }) => scene)],
  }));
}

export function describeIdentity({ runtime, os, arch, emulated, details = {} }: Identity): string {
  const more = Object.entries(details)
    .map(([name, value]) => `, ${name} ${value}`)
    .join('');
  return `${runtime}, ${os} ${arch}${emulated ? `, emulated by ${emulated}` : ''}${more}`;
}

/** A platform's name, which must not be taken for Windows. */
export function tagIfUnderWine(label: string, { runtime }: Identity): string {
  return isUnderWine(runtime) && !isUnderWine(label) ? `${label} (under Wine)` : label;
}

export function describeRuntimes(scenes: readonly SceneReport[]): string[] {
  return representatives(scenes).map(
    ({ identity }) => `${identity.platform}: ${describeIdentity(identity)}`,
  );
}

type Unfinished = Pick<SceneReport, 'name' | 'notRun'> & { runs: Pick<Run, 'variation'>[] };

/** One line for each reason, whatever the number of scenes. */
export function describeNotRun(scenes: readonly Unfinished[]): string[] {
  const entries = scenes.flatMap((scene) =>
    groupBy(scene.notRun, ({ reason }) => reason).map((items) => ({
      scene: scene.name,
      reason: [items[0].reason, (items[0].variation && items[0].remedy) ?? []].flat().join('. '),
      what: unique(items.map((item) => nameOf(item, scene))).join(', '),
    })),
  );
  return groupBy(entries, ({ what, reason }) => `${what}\n${reason}`).map((same) => {
    const where =
      same.length === scenes.length ? '' : ` for ${listSome(same.map(({ scene }) => scene))}`;
    return `Not run${where}: ${same[0].what} (${same[0].reason})`;
  });
}

/** For `explain`, which needs no baseline. */
export function describeRunsNotMade(scene: SceneReport): string[] {
  return describeNotRun([{ ...scene, notRun: scene.notRun.filter(({ baseline }) => !baseline) }]);
}

function nameOf(
  { platform, machine, variation, case: label }: NotRun,
  { runs }: Unfinished,
): string {
  if (variation === undefined)
    return machine === undefined
      ? (platform ?? 'the comparison with the baseline')
      : `${platform}@${machine}`;
  return label !== undefined && runs.some((run) => run.variation === variation)
    ? `${variation} with ${label}`
    : variation;
}
