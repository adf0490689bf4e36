import { lastStepOf } from '../../contract/definition.ts';
import { UsageError } from '../../contract/errors.ts';
import { LAYOUT_RULES } from '../../probe/layouts.ts';
import type { Baseline } from '../../project/baseline-format.ts';
import { projectPath } from '../../project/project.ts';
import { isInside } from '../../system/folders.ts';
import { realLocation } from '../../system/links.ts';
import { listSome } from '../../system/words.ts';
import { atStep, printsStamps, upToStep } from '../between-stamps.ts';
import { firstDifference } from '../compare-results.ts';
import { conclude, concludeGone, type Conclusion } from '../conclude.ts';
import type { Pair } from '../explanation.ts';
import { ExperimentFailure, type Lab, type LoadedScene, type Side } from '../lab.ts';
import { locate } from '../locate.ts';
import { listBorrowed } from './copy.ts';
import { findCause } from './find-cause.ts';
import { describeShallowEnd, laterLabelOf, type Revision } from './git.ts';
import { listPackages, namesOf } from './packages.ts';
import { buildPast, checkGivesBaseline } from './past.ts';

export interface Comparison {
  /** Absent if both give the same trail. */
  conclusion?: Conclusion;
  /** What the comparison did and did not cover. */
  notes: string[];
  /** Which packages have moved since the revision and were today's all the same, and why. */
  notInstalled?: string;
  /** Where both agree: what that does not rule out. */
  notTested?: string[];
}

/**
 * Compares the working tree's scene with the same scene at a git revision, on the desktop.
 * If the revision stands in for a `baseline`, it must give that baseline's result.
 */
export async function compareWithRevision(
  lab: Lab,
  scene: LoadedScene,
  desktop: string,
  revision: Revision,
  baseline?: Baseline,
): Promise<Comparison> {
  const { label } = revision;
  const later = laterLabelOf(revision);
  const subject = { lab, scene, desktop, revision };
  const past = await buildPast(subject);
  const { side: old, whole, notInstalled } = past;
  const [was, is] = [old.scene.definition, scene.definition];
  if (LAYOUT_RULES[was.layout].ArrayType !== LAYOUT_RULES[is.layout].ArrayType) {
    throw new UsageError(
      `${scene.name} has the layout ${was.layout} at ${label} and ${is.layout} ${revision.later ? `at ${later}` : 'now'}, so their records cannot be compared. Name a later revision.`,
    );
  }
  const sides: Pair<Side> = [old, { label: later, platform: desktop, scene }];
  const stopAtStep = Math.min(lastStepOf(was), lastStepOf(is));
  // A program's own stamps count after the last of `steps` too.
  const taps = printsStamps(sides[1]) ? {} : { stopAtStep };
  const [before, after] = await lab.runBoth(sides, taps);
  const flakyStep = firstDifference(before, whole);
  if (flakyStep !== undefined)
    throw new ExperimentFailure(
      `${label}: two runs of it differ ${atStep(old, flakyStep)}, so it is no reference`,
    );
  if (baseline) await checkGivesBaseline(revision, past, baseline);

  const root = realLocation(lab.session.project.root);
  const borrowed = listBorrowed(old.scene, past.copy).map((path) => projectPath({ root }, path));
  const borrowing = `git does not hold ${borrowed.join(', ')}, so both sides ran with today's`;
  const notes = [
    ...(past.withTodays ? [`${label} ran with the packages of its own lock file.`] : []),
    ...(notInstalled === undefined
      ? []
      : [`The packages have changed since ${label}, but ${notInstalled}.`]),
    ...(borrowed.length > 0 ? [`${borrowing}.`] : []),
  ];
  const shared = namesOf(
    listPackages(old.scene).filter(({ folder }) => !isInside(folder, past.copy.top)),
  );
  const otherVersions =
    shared.length > 0
      ? [`other versions of ${listSome(shared)}: both sides ran with those installed today`]
      : [];
  const step = firstDifference(before, after);
  if (step === undefined && borrowed.length > 0)
    throw new ExperimentFailure(
      `${label}: ${borrowing}. Commit them, and reach them by relative paths`,
    );
  if (step === undefined) {
    const shallowEnd = revision.later ? undefined : await describeShallowEnd(revision);
    return {
      notes: [
        `${label} and ${later} agree ${upToStep(old, stopAtStep)}.`,
        ...notes,
        ...(shallowEnd === undefined ? [] : [`${shallowEnd}.`]),
      ],
      notInstalled,
      notTested: otherVersions,
    };
  }

  const location = await locate(lab, sides, step, 2);
  if (!location) return { conclusion: concludeGone({ sides, step }), notes };
  const found = await findCause(subject, past, [before, after], step);
  const notTested = [
    ...(found.notTested ?? []),
    ...(notInstalled === undefined ? [] : otherVersions),
  ];
  return { conclusion: await conclude({ lab, sides }, location, { ...found, notTested }), notes };
}
