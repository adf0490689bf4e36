import { UsageError } from '../../contract/errors.ts';
import type { ExplainedScene } from '../../explain/explain-scene.ts';
import { ExperimentFailure, type Lab } from '../../explain/lab.ts';
import { attempt } from '../../explain/revision/copy.ts';
import type { Revision } from '../../explain/revision/git.ts';
import { formatCommand } from '../../judge/commands.ts';
import type { SceneFile } from '../../project/scenes.ts';
import { unique } from '../../system/lists.ts';
import { Bisection, type Change, type TriedCommit } from './bisection.ts';
import { explainCommit, explainTree, type ExplainedChange } from './explain-change.ts';

export interface BisectedScene extends ExplainedScene {
  /** The first commit that changed the result. Null if there is none, or skipped commits hide it. */
  commit: string | null;
  /** The commits that the change may lie in, oldest first. If it was found, only that one. */
  candidates: { commit: string; subject: string }[];
  /** The last commit with the old result, which `divergence` is against. */
  against: string;
  /** No commit that gave a result changed it, and the working tree does. */
  isInWorkingTree?: true;
  /** In the order of the search. */
  tried: TriedCommit[];
  /** The command to run next. */
  next?: string;
}

export interface Range {
  good: Revision;
  bad: Revision;
  /** The working tree counts as one more commit after `bad`. */
  endsInWorkingTree: boolean;
}

/** Finds the first commit that changed the scene's result, and explains it against the one before. */
export async function bisectScene(
  lab: Lab,
  file: SceneFile,
  range: Range,
): Promise<ExplainedChange & { scene: BisectedScene }> {
  const { good, bad, endsInWorkingTree } = range;
  // It tells which packages the scene uses. The commits can be searched without it.
  const todays = await attempt(() => lab.prepare(file.name, file, { platforms: [] }));
  const scene = todays instanceof Error ? { name: file.name } : todays;
  const bisection = new Bisection(lab, scene);
  const found = await bisection.run(good, bad);
  const { same, unknown, changed } = found;
  if (!changed && !endsInWorkingTree && unknown.length > 0)
    throw new UsageError(
      `--bad ${bad.label} gives no result, and up to ${same.label} nothing changes. ${await bisection.whyNotAsItWas(bad)}`,
    );

  // With no change, this is what shows whether the good commit was built as it was.
  const explained = await (
    changed || !endsInWorkingTree
      ? explainCommit(lab, scene, changed ? same : good, changed ?? bad)
      : explainTree(lab, file.name, same)
  ).catch((error: unknown) => {
    if (!(error instanceof UsageError || error instanceof ExperimentFailure)) throw error;
    throw new UsageError(`${describeProgress(found)} ${error.message}`);
  });
  const notAsItWas = await bisection.whyNotAsItWas(good);
  const isChangedAgain = changed !== undefined && (await bisection.differ(changed, bad));
  const notes = [
    ...bisection.notes,
    ...(notAsItWas === undefined
      ? []
      : [`The packages have changed since ${good.label}, but ${notAsItWas}.`]),
    ...(isChangedAgain ? [`The result at ${bad.label} is yet another.`] : []),
    ...explained.scene.notes,
  ];
  const isInWorkingTree = !changed && endsInWorkingTree && explained.exitCode === 1;
  const isUnsure = notAsItWas !== undefined || unknown.length > 0;
  return {
    settings: explained.settings,
    exitCode: changed ? 1 : explained.exitCode || (isUnsure ? 3 : 0),
    scene: {
      ...asChanged(explained.scene, found),
      notes: unique(notes),
      commit: changed && unknown.length === 0 ? changed.commit : null,
      candidates: [...unknown, ...(changed ? [changed] : [])].map(({ commit, subject }) => ({
        commit,
        subject,
      })),
      against: same.commit,
      ...(isInWorkingTree && { isInWorkingTree }),
      tried: bisection.tried,
      next: isChangedAgain ? searchOn(lab, file, changed, range) : undefined,
    },
  };
}

/** The search has seen the change, even if `explain` could not. */
function asChanged(scene: ExplainedScene, { changed }: Change): ExplainedScene {
  if (!changed || scene.verdict === 'flaky' || scene.verdict === 'changed') return scene;
  return { ...scene, verdict: 'changed', problems: ['changed', ...scene.problems] };
}

function describeProgress({ same, changed }: Change): string {
  return changed
    ? `The result changes after ${same.label} and by ${changed.label}, which cannot be explained.`
    : `Up to ${same.label} nothing changes, and what follows it cannot be compared.`;
}

function searchOn(
  { session: { project } }: Lab,
  { name }: SceneFile,
  from: Revision,
  { bad, endsInWorkingTree }: Range,
): string {
  const flags = {
    good: from.label,
    bad: endsInWorkingTree ? undefined : bad.label,
    'scene-seed': project.substitutes?.given.sceneSeed,
    replay: project.substitutes?.given.replay,
  };
  return formatCommand('bisect', [name], flags, { config: project.configArgument });
}
