import { posix } from 'node:path';
import { listSources } from '../build/source-map.ts';
import { UsageError } from '../errors.ts';
import { compareWithBaseline } from '../judge/baseline.ts';
import { LAYOUT_RULES } from '../probe/layouts.ts';
import type { Baseline } from '../project/baseline-format.ts';
import { listSome } from '../report/words.ts';
import type { PreparedScene } from '../run/prepare.ts';
import type { Inquiry, ProvenCause } from './causes/inquiry.ts';
import { conclude, type Conclusion } from './conclude.ts';
import type { Pair } from './explanation.ts';
import { ExperimentFailure, partingStep, type Lab, type Side } from './lab.ts';
import { locate } from './locate.ts';
import { findMovedPackages, listChangedFiles, prepareRevision, type Revision } from './revision.ts';

export interface Comparison {
  /** Absent if both give the same trail. */
  conclusion?: Conclusion;
  /** What the comparison did and did not cover. */
  notes: string[];
  /** The installed packages that the scene uses. Both sides ran with today's. */
  packages?: string[];
  /** Those that the repository says have changed since the revision. */
  movedPackages?: string[];
}

/**
 * Compares the working tree's scene with the same scene at a git revision, on the desktop.
 * If the revision stands in for a `baseline`, it must give that baseline's result.
 */
export async function compareWithRevision(lab: Lab, scene: PreparedScene, desktop: string, revision: Revision, baseline?: Baseline): Promise<Comparison> {
  const { label } = revision;
  lab.announce(`building ${label}`);
  const old = await prepareRevision(lab.workspace, scene.name, revision);
  if (!old.definition) throw new ExperimentFailure(`${label}: ${old.loading.failure?.message}`);
  const [was, is] = [old.definition, scene.definition!];
  if (LAYOUT_RULES[was.layout].ArrayType !== LAYOUT_RULES[is.layout].ArrayType) {
    throw new UsageError(`${scene.name} has the layout ${was.layout} at ${label} and ${is.layout} now, so their records cannot be compared. Name a later revision.`);
  }
  const sides: Pair<Side> = [{ label, platform: desktop, scene: old }, { label: 'the working tree', platform: desktop, scene }];
  const stopAtStep = Math.min(was.steps.at(-1)!, is.steps.at(-1)!);
  const [[before, after], whole] = await Promise.all([lab.runBoth(sides, { stopAtStep }), lab.run(sides[0], {})]);
  const flakyStep = partingStep(before, whole);
  if (flakyStep !== undefined) throw new ExperimentFailure(`${label}: two runs of it differ at step ${flakyStep}, so it is no reference`);
  if (baseline && compareWithBaseline(baseline, was.layout, whole.stamps)) {
    throw new ExperimentFailure(`${label}: built today, it does not give the baseline's result either`);
  }

  const changed = await listChangedFiles(lab.workspace.project.root, revision);
  const borrowing = `git does not hold ${old.borrowed.join(', ')}, so both sides ran with today's`;
  const packages = listPackages([scene, old]);
  const movedPackages = await findMovedPackages(revision, packages);
  const notes = [
    ...(movedPackages.length > 0 ? [`The packages have changed since ${label} (${listSome(movedPackages)}), and both sides ran with today's.`] : []),
    ...(old.borrowed.length > 0 ? [`${borrowing}.`] : []),
  ];
  const step = partingStep(before, after);
  if (step === undefined && old.borrowed.length > 0) throw new ExperimentFailure(`${label}: ${borrowing}. Commit them, and reach them by relative paths`);
  if (step === undefined) return { notes: [`${label} and the working tree agree to step ${stopAtStep}.`, ...notes], packages, movedPackages };

  const inputs = new Set([...[scene, old].flatMap(({ bundle }) => bundle.native?.sources ?? listSources(bundle)), posix.join(posix.dirname(scene.file), is.replay ?? '')]);
  const inquiry: Inquiry = { lab, sides, step, ruledOut: [], notTested: [] };
  return { conclusion: await conclude(inquiry, await locate(lab, sides, step, 2), describeChange(label, changed.filter((file) => inputs.has(file)))), notes };
}

export function listPackages(scenes: readonly PreparedScene[]): string[] {
  return [...new Set(scenes.flatMap(({ bundle }) => bundle.inputs.flatMap(packageOf)))];
}

function packageOf(path: string): string[] {
  return /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path.replaceAll('\\', '/'))?.slice(1) ?? [];
}

function describeChange(label: string, files: string[]): ProvenCause {
  const where = files.length === 0 ? '' : `, in ${files.slice(0, 5).join(', ')}${files.length > 5 ? ` and ${files.length - 5} more` : ''}`;
  return {
    kind: 'change',
    name: label,
    summary: `the changes since ${label}${where}`,
    evidence: 'On one platform each build agrees with itself, and the two differ.',
  };
}
