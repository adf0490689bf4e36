// Tells whether the sources or the packages make a difference from a revision.
import type { RunResult } from '../../contract/run.ts';
import { atStep } from '../between-stamps.ts';
import { firstDifference } from '../compare-results.ts';
import type { ExperimentResult } from '../experiments/experiment.ts';
import type { Pair } from '../explanation.ts';
import type { Side } from '../lab.ts';
import { attempt, buildCopy, type Subject } from './copy.ts';
import { findHunk } from './find-hunk.ts';
import { findPackage } from './find-package.ts';
import type { Past } from './past.ts';
import { createPatch } from './patch.ts';
import { createTrial } from './trial.ts';

/** `results` are the revision's and the working tree's, which part at `step`. */
export async function findCause(
  subject: Subject,
  past: Past,
  results: Pair<RunResult>,
  step: number,
): Promise<ExperimentResult> {
  const { lab, revision } = subject;
  const { label, top } = revision;
  const { withTodays, copy } = past;
  const trial = createTrial(lab, results, step);
  if (!withTodays) return findHunk(subject, await createPatch(subject, past, top), trial);

  const [before, after] = results;
  const mixed =
    withTodays instanceof Error ? withTodays : await attempt(() => lab.run(withTodays, {}));
  if (!(mixed instanceof Error)) {
    const byPackages = firstDifference(before, mixed) ?? Infinity;
    const bySources = firstDifference(mixed, after) ?? Infinity;
    const also = (what: string, from: number): string[] =>
      from === Infinity
        ? []
        : [`which of ${what} makes another difference, first ${atStep(past.side, from)}`];
    if (byPackages > step) {
      const found = await findHunk(subject, await createPatch(subject, past, top), trial);
      return withSuspect(found, 'the packages that have moved', also('the packages', byPackages));
    }
    if (byPackages === step) {
      const byMixed = createTrial(lab, [before, mixed], step);
      const found = await findPackage(subject, past, () => buildCopy(subject, copy), byMixed);
      const sources = `the changes to the sources since ${label}`;
      return withSuspect(found, sources, also(sources, bySources));
    }
  }

  // The sources were adapted to today's packages, but they may work with the old ones too.
  const patch = await createPatch(subject, past, copy.top);
  const buildTodays = (): Promise<Side> => patch.build(patch.edits);
  const likeness = await trial(buildTodays);
  if (likeness === 'new') return findHunk(subject, patch, trial);
  if (likeness === 'old') return findPackage(subject, past, buildTodays, trial);
  return {
    notTested: [
      `the packages apart from the sources: both have changed since ${label}, and neither side's sources give either result with the other's packages`,
    ],
  };
}

/** The other suspect is ruled out only if it makes no difference at any step. */
function withSuspect(
  found: ExperimentResult,
  suspect: string,
  differences: string[],
): ExperimentResult {
  return {
    ...found,
    ruledOut: differences.length > 0 ? [] : [suspect],
    notTested: [...(found.notTested ?? []), ...differences],
  };
}
