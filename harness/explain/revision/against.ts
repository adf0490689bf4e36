import { join } from 'node:path';
import { lastStepOf } from '../../contract/definition.ts';
import { UsageError } from '../../contract/errors.ts';
import { compareWithBaseline } from '../../judge/baseline.ts';
import { LAYOUT_RULES } from '../../probe/layouts.ts';
import type { Baseline } from '../../project/baseline-format.ts';
import { projectPath } from '../../project/project.ts';
import type { PreparedScene } from '../../session/prepare.ts';
import { isInside } from '../../system/folders.ts';
import { distFolder } from '../../system/installation.ts';
import { realLocation } from '../../system/links.ts';
import { unique } from '../../system/lists.ts';
import { listSome } from '../../system/words.ts';
import { firstDifference } from '../compare-results.ts';
import { conclude, concludeGone, type Conclusion } from '../conclude.ts';
import type { ProvenCause } from '../experiments/experiment.ts';
import type { Pair } from '../explanation.ts';
import { findMovedPackages, listChangedFiles, type Revision } from './git.ts';
import { ExperimentFailure, Lab, type LoadedScene, type Side } from '../lab.ts';
import { locate } from '../locate.ts';
import { prepareRevision, toWorkingTree } from './copy.ts';

export interface Comparison {
  /** Absent if both give the same trail. */
  conclusion?: Conclusion;
  /** What the comparison did and did not cover. */
  notes: string[];
  /** Those of the scene's packages that the repository says have changed since the revision. */
  movedPackages?: string[];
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
  const { root } = lab.session.project;
  lab.announce(`building ${label}`);
  const { old, borrowed } = await prepareRevision(lab, scene.name, desktop, revision);
  const [was, is] = [old.definition, scene.definition];
  if (LAYOUT_RULES[was.layout].ArrayType !== LAYOUT_RULES[is.layout].ArrayType) {
    throw new UsageError(
      `${scene.name} has the layout ${was.layout} at ${label} and ${is.layout} now, so their records cannot be compared. Name a later revision.`,
    );
  }
  const sides: Pair<Side> = [
    { label, platform: desktop, scene: old },
    { label: 'the working tree', platform: desktop, scene },
  ];
  const stopAtStep = Math.min(lastStepOf(was), lastStepOf(is));
  const [[before, after], whole] = await Promise.all([
    lab.runBoth(sides, { stopAtStep }),
    lab.run(sides[0], {}),
  ]);
  const flakyStep = firstDifference(before, whole);
  if (flakyStep !== undefined)
    throw new ExperimentFailure(
      `${label}: two runs of it differ at step ${flakyStep}, so it is no reference`,
    );
  if (baseline && compareWithBaseline(baseline, was.layout, whole.stamps)) {
    throw new ExperimentFailure(
      `${label}: built today, it does not give the baseline's result either`,
    );
  }

  const movedPackages = await findMovedPackages(revision, listPackages([scene, old]));
  const borrowing = `git does not hold ${borrowed.join(', ')}, so both sides ran with today's`;
  const notes = [
    ...(movedPackages.length > 0
      ? [
          `The packages have changed since ${label} (${listSome(movedPackages)}), and both sides ran with today's.`,
        ]
      : []),
    ...(borrowed.length > 0 ? [`${borrowing}.`] : []),
  ];
  const step = firstDifference(before, after);
  if (step === undefined && borrowed.length > 0)
    throw new ExperimentFailure(
      `${label}: ${borrowing}. Commit them, and reach them by relative paths`,
    );
  if (step === undefined)
    return {
      notes: [`${label} and the working tree agree to step ${stopAtStep}.`, ...notes],
      movedPackages,
    };

  const location = await locate(lab, sides, step, 2);
  if (!location) return { conclusion: concludeGone({ sides, step }), notes };
  const inputs = new Set([
    ...scene.build.inputs.map(realLocation),
    ...old.build.inputs.map((path) => toWorkingTree(lab, revision, path)),
  ]);
  const changed = (await listChangedFiles(revision))
    .filter((path) => inputs.has(path))
    .map((path) => projectPath({ root: realLocation(root) }, path));
  return {
    conclusion: await conclude({ lab, sides }, location, { cause: describeChange(label, changed) }),
    notes,
  };
}

/** The installed packages that the scenes use. A revision is built with today's. */
export function listPackages(scenes: readonly PreparedScene[]): string[] {
  const packageOf = (path: string): string[] =>
    /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path.replaceAll('\\', '/'))?.slice(1) ?? [];
  const kit = join(distFolder, 'kit');
  return unique(
    scenes.flatMap(({ build }) =>
      build.inputs.filter((path) => !isInside(path, kit)).flatMap(packageOf),
    ),
  );
}

function describeChange(label: string, files: string[]): ProvenCause {
  return {
    kind: 'change',
    name: label,
    summary: `the changes since ${label}${files.length === 0 ? '' : `, in ${listSome(files)}`}`,
    evidence: 'On one platform each build agrees with itself, and the two differ.',
  };
}
