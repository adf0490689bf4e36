import type { BisectedScene } from '../../hunt/bisect/bisect-scene.ts';
import { shortHash } from '../../hunt/bisect/history.ts';
import { formatCommand } from '../../judge/commands.ts';
import { plural } from '../../system/words.ts';
import { MEND_FIRST, type BisectReport } from '../report.ts';
import { formatExplanation } from './explanation.ts';
import { formatAnswer, type Paint } from './style.ts';

const SHOWN_COMMITS = 10;

/** The commit, and then what `explain` makes of it. */
export function formatBisection(report: BisectReport, paint: Paint): string {
  const [scene] = report.scenes;
  const { tried, divergence, findings, notes } = scene;
  const skipped = tried.filter(({ outcome }) => outcome === 'skipped').length;
  const search = [
    ...listCandidates(scene),
    `tried ${plural(tried.length, 'commit')}${skipped > 0 ? `, of which ${skipped} skipped` : ''}`,
  ];
  const next = nextAfterBisect(report);
  if (divergence)
    return `${formatAnswer(paint, headline(report), search)}\n\n${formatExplanation(report, paint, next)}`;
  return formatAnswer(paint, headline(report), [
    ...search,
    ...findings.map(({ verdict, message }) => `${verdict}: ${message}`),
    ...notes,
    ...(report.exitCode === 0 ? [] : [`next: ${next}`]),
  ]);
}

function headline({ scenes: [scene], exitCode }: BisectReport): string {
  const { name, commit, candidates, isInWorkingTree } = scene;
  if (commit !== null)
    return `${name} first changes in ${shortHash(commit)}: ${candidates[0]?.subject}`;
  const some = plural(candidates.length, 'commit');
  if (isInWorkingTree)
    return candidates.length === 0
      ? `${name} changes in the working tree, and in no commit`
      : `${name} changes in the working tree, or in the range of ${some} that gave no result`;
  if (exitCode === 1)
    return `${name} first changes in a range of ${some}, which skipped commits keep from being narrowed`;
  return exitCode === 0
    ? `${name} has not changed`
    : `${name} was not seen to change, but the search is not complete`;
}

function listCandidates({ commit, candidates, tried }: BisectedScene): string[] {
  if (commit !== null) return [];
  const lines = candidates.slice(0, SHOWN_COMMITS).flatMap(({ commit: hash, subject }) => {
    const reason = tried.find((other) => other.commit === hash)?.reason;
    return [
      `${shortHash(hash)} ${subject}`,
      ...(reason === undefined ? [] : [`  skipped: ${reason}`]),
    ];
  });
  const more = candidates.length - SHOWN_COMMITS;
  return more > 0 ? [...lines, `and ${more} more`] : lines;
}

export function nextAfterBisect({ scenes: [scene], settings, exitCode }: BisectReport): string {
  const { name, next, commit, against, candidates, isInWorkingTree } = scene;
  if (next !== undefined) return next;
  if (commit !== null) return `git show ${shortHash(commit)}`;
  const last = candidates.at(-1);
  if (last && exitCode === 1)
    return `git log --patch ${shortHash(against)}..${shortHash(last.commit)}`;
  return isInWorkingTree
    ? formatCommand('explain', [name], { against: shortHash(against) }, settings)
    : MEND_FIRST;
}
