import { unique } from '../../system/lists.ts';
import { listSome } from '../../system/words.ts';
import type { ExperimentResult } from '../experiments/experiment.ts';
import type { Subject } from './copy.ts';
import { laterLabelOf } from './git.ts';
import { MOST_BUILDS, narrow } from './narrow.ts';
import type { Patch } from './patch.ts';
import type { Trial } from './trial.ts';

/** For a difference that the sources are known to make. */
export async function findHunk(
  { lab, revision }: Subject,
  patch: Patch,
  trial: Trial,
): Promise<ExperimentResult> {
  const [label, later] = [revision.label, laterLabelOf(revision)];
  lab.announce(`applying the changes since ${label}`);
  const since = `the changes since ${label}`;
  const cause = {
    kind: 'change',
    name: label,
    summary: since,
    evidence: 'On one platform each build agrees with itself, and the two differ.',
  } as const;
  if ((await trial(() => patch.build(patch.edits))) !== 'new') {
    const why = `with the changes to the files that the build is known to read, ${label} does not give ${later}'s result`;
    return { cause, notTested: [`which file or hunk: ${why}`] };
  }

  const suspects = await narrow(patch.edits, (applied) => trial(() => patch.build(applied)));
  const [edit] = suspects;
  if (!edit || suspects.length > 1) {
    const files = listSome(unique(suspects.map(({ file }) => file)));
    return {
      cause: { ...cause, summary: `${since}, in ${files}` },
      notTested: [
        `which of ${suspects.length} hunks in ${files}: taken apart, they did not build, did not run or gave a third result, in at most ${MOST_BUILDS} builds`,
      ],
    };
  }
  const { file, hunk, line } = edit;
  const site = line === undefined ? undefined : `${file}:${line}`;
  return {
    cause: {
      ...cause,
      hunk,
      site,
      summary: `${since}, in ${site ?? file}`,
      evidence: `Of two builds that differ only in this ${hunk ? 'hunk' : 'file'}, one gives the result of ${label} at this step, and the other ${later}'s.`,
    },
  };
}
