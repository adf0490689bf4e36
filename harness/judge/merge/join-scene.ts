// Joins what several reports hold of one scene.
import { groupBy, unique, type NonEmpty } from '../../system/lists.ts';
import { compareWithBaseline } from '../baseline.ts';
import type { NotRun, SceneEvidence } from '../evidence.ts';
import { isFinishedPlain, platformOf, resultKey } from '../runs.ts';
import type { Scope } from './origin.ts';
import { machineOf, type PartScene } from './part.ts';

export function joinScene(
  { name, file }: Scope['scenes'][number],
  given: readonly PartScene[],
  platforms: string[],
): SceneEvidence {
  const found = commonestFirst(given);
  const scenes = found.map(({ scene }) => scene);
  const runs = scenes.flatMap((scene) => scene.runs);
  const notRun = found.flatMap(({ part, scene }) =>
    scene.notRun.flatMap((item): NotRun[] => {
      // A platform that one machine lacked is worth knowing, even if another ran it.
      if (!item.variation && scene.platforms.some((platform) => platform === item.platform))
        return [{ ...item, machine: machineOf(part) }];
      const wasDoneElsewhere = runs.some((run) =>
        item.variation
          ? run.variation === item.variation && (item.case ?? run.case) === run.case
          : run.platform === item.platform,
      );
      const isExpected =
        !item.variation && platforms.some((entry) => platformOf(entry) === item.platform);
      return wasDoneElsewhere || isExpected ? [] : [item];
    }),
  );
  const loaded = scenes.filter(({ layout }) => layout !== undefined);
  const first = loaded[0] ?? scenes[0];
  return {
    ...scenes[0],
    name,
    file,
    bundleHash: first?.bundleHash ?? '',
    sourceHash: first?.sourceHash,
    programHashes: first?.programHashes,
    buildDifference: describeBuildDifference(loaded),
    unusable: scenes.find(({ unusable }) => unusable !== undefined)?.unusable,
    layout: first?.layout,
    printsStamps: first?.printsStamps,
    holes: unique(scenes.flatMap(({ holes }) => holes)),
    platforms,
    requiredVariations: unique(scenes.flatMap(({ requiredVariations }) => requiredVariations)),
    runs,
    notRun: groupBy(notRun, (item) => JSON.stringify(item)).map(([item]) => item),
    stepTrails: Object.fromEntries(scenes.flatMap(({ stepTrails }) => Object.entries(stepTrails))),
    idTrails: Object.fromEntries(scenes.flatMap(({ idTrails = {} }) => Object.entries(idTrails))),
  };
}

/** The first desktop is what the others are compared with, so it should not be the odd one out. */
function commonestFirst(found: readonly PartScene[]): PartScene[] {
  const resultOf = ({ scene }: PartScene): string =>
    scene.runs.filter(isFinishedPlain).map(resultKey)[0] ?? '';
  const weigh = ([{ scene }, ...others]: NonEmpty<PartScene>): number => {
    const run = scene.runs.find(isFinishedPlain);
    if (!run) return -1;
    return (
      others.length +
      (scene.baseline && !compareWithBaseline(scene.baseline, scene.layout, run.stamps)
        ? found.length
        : 0)
    );
  };
  return groupBy(found, resultOf)
    .sort((a, b) => weigh(b) - weigh(a))
    .flat();
}

/** The parts have the same sources, and may still have run other bytes. */
function describeBuildDifference(scenes: readonly SceneEvidence[]): string | undefined {
  const programs = scenes.flatMap(({ programHashes = {} }) => Object.entries(programHashes));
  if (programs.length === 0) {
    const isSame = unique(scenes.map(({ bundleHash }) => bundleHash)).length <= 1;
    return isSame
      ? undefined
      : 'the reports ran text assets with other line endings. Pin them in .gitattributes, as with `* text=auto eol=lf`';
  }
  const targets = groupBy(programs, ([target]) => target).filter(
    (same) => unique(same.map(([, hash]) => hash)).length > 1,
  );
  if (targets.length === 0) return undefined;
  const names = targets.map(([[target]]) => target).join(', ');
  return `the reports built other programs for ${names} from the same listed sources. Compare the compilers, line endings and files outside native.sources`;
}
