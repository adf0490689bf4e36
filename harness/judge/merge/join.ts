// Joins the evidence of several runs of `verify` into that of one. It reads nothing else.
import { groupBy, unique } from '../../system/lists.ts';
import { compareWithBaseline } from '../baseline.ts';
import type { NotRun, SceneEvidence, Settings } from '../evidence.ts';
import { dueVariations } from '../gaps.ts';
import { isFinishedPlain, platformOf, ranOn, resultKey } from '../runs.ts';
import { expectedPlatforms, releaseUnusablePlatforms } from './expected.ts';
import { findMissingShards, missingFile, verifyCommand } from './missing.ts';
import type { MergedFrom, Scope } from './origin.ts';
import { machineOf, seriesKey, type Part } from './part.ts';

export interface Expectations {
  /** From `--expect`. It takes the place of the configured platforms. */
  expect?: readonly string[];
  /** Configured where `merge` runs, beside those that the reports record. */
  configured: readonly string[];
  /** Arguments behind which there was no report. */
  missingFiles: readonly string[];
}

export interface Joined {
  settings: Settings;
  scope: Scope;
  merged: MergedFrom;
  scenes: SceneEvidence[];
  orphanBaselines: string[];
}

interface Held {
  part: Part;
  scene: SceneEvidence;
}

/** The parts must have passed `checkMergeable`. */
export function joinReports(
  given: readonly Part[],
  { expect, configured, missingFiles }: Expectations,
): Joined {
  // The order of the files must not decide which run the others are compared with.
  const order = (part: Part): string =>
    `${seriesKey(part)} ${String(part.origin.shard?.index).padStart(4)} ${part.startedAt}`;
  const parts = releaseUnusablePlatforms(given).sort((a, b) => (order(a) < order(b) ? -1 : 1));
  const first = parts[0]!;
  const expected = unique(
    expect ?? [...configured, ...parts.flatMap(({ origin }) => origin.configuredPlatforms)],
  );
  const platforms = expectedPlatforms(parts, expected, expect !== undefined);
  const losses = [
    ...findMissingShards(parts),
    ...missingFiles.map((argument) => missingFile(argument, first)),
  ];
  const held = parts.flatMap((part) => part.scenes.map((scene) => ({ part, scene })));
  const heldByName = new Map(
    groupBy(held, ({ scene }) => scene.name).map((same) => [same[0].scene.name, same]),
  );

  const scenes = first.scope.scenes.map(({ name, file }) => {
    const missingReports = losses.filter(
      (loss) => loss.scenes.length === 0 || loss.scenes.includes(name),
    );
    const scene = joinScene(
      { name, file },
      commonestFirst(heldByName.get(name) ?? []),
      platforms.get(name)!,
    );
    if (missingReports.length > 0)
      return {
        ...scene,
        missingReports: missingReports.map(({ message, next }) => ({ message, next })),
      };
    return {
      ...scene,
      notRun: [...scene.notRun, ...neverAsked(scene, first, expect !== undefined)],
    };
  });
  return {
    settings: {
      ...first.settings,
      platforms: unique(parts.flatMap(({ settings }) => settings.platforms)),
      ...dueVariations(parts.flatMap(listDueVariations)),
    },
    scope: first.scope,
    merged: {
      expected,
      reports: parts.map((part) => {
        const { file, origin, settings, startedAt, durationMs } = part;
        return {
          file,
          machine: machineOf(part),
          platforms: settings.platforms,
          shard: origin.shard,
          startedAt,
          durationMs,
        };
      }),
    },
    scenes,
    orphanBaselines: unique(parts.flatMap(({ orphanBaselines }) => orphanBaselines)).sort(),
  };
}

function listDueVariations({ settings, scope, origin }: Part): string[] {
  const isEveryScene = scope.scenes.length === scope.projectSceneCount;
  return [
    ...settings.namedVariations,
    ...(settings.needsAnyVariation ? ['all'] : []),
    ...(isEveryScene ? (origin.askedVariations ?? []) : []),
  ];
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

function joinScene(
  { name, file }: Scope['scenes'][number],
  held: readonly Held[],
  platforms: string[],
): SceneEvidence {
  const scenes = held.map(({ scene }) => scene);
  const runs = scenes.flatMap((scene) => scene.runs);
  const notRun = held.flatMap(({ part, scene }) =>
    scene.notRun.flatMap((item): NotRun[] => {
      // A platform that one machine lacked is worth knowing, even if another ran it.
      if (!item.variation && scene.platforms.includes(item.platform!))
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
function commonestFirst(held: readonly Held[]): Held[] {
  const resultOf = ({ scene }: Held): string =>
    scene.runs.filter(isFinishedPlain).map(resultKey)[0] ?? '';
  const weigh = ([{ scene }, ...others]: [Held, ...Held[]]): number => {
    const run = scene.runs.find(isFinishedPlain);
    if (!run) return -1;
    return (
      others.length +
      (scene.baseline && !compareWithBaseline(scene.baseline, scene.layout, run.stamps)
        ? held.length
        : 0)
    );
  };
  return groupBy(held, resultOf)
    .sort((a, b) => weigh(b) - weigh(a))
    .flat();
}

function neverAsked(
  { platforms, runs, notRun }: SceneEvidence,
  part: Part,
  isExplicit: boolean,
): NotRun[] {
  const isExplained = (entry: string): boolean =>
    notRun.some(({ platform, machine }) => [platform, `${platform}@${machine}`].includes(entry));
  return platforms
    .filter((entry) => !runs.some((run) => ranOn(run, entry)) && !isExplained(entry))
    .map((platform) => ({
      platform,
      reason: `${isExplicit ? '--expect names it' : 'the project is configured for it'}, and none of the reports has it`,
      remedy:
        'Merge a report from a machine that has it, or name the platforms that must be there with --expect.',
      next: verifyCommand(part, { platform: platformOf(platform) }),
    }));
}
