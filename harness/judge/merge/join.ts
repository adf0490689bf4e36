// Joins the evidence of several runs of `verify` into that of one. It reads nothing else.
import { withoutLabel } from '../../contract/platform.ts';
import { unique } from '../../system/lists.ts';
import type { NotRun, SceneEvidence, Settings } from '../evidence.ts';
import { dueVariations } from '../gaps.ts';
import { platformOf, ranOn } from '../runs.ts';
import { expectedPlatforms, releaseUnusablePlatforms } from './expected.ts';
import { joinScene } from './join-scene.ts';
import { findMissingShards, missingFile, verifyCommand } from './missing.ts';
import type { MergedFrom, Scope } from './origin.ts';
import { groupByScene, machineOf, scenesOf, seriesKey, type Part } from './part.ts';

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

/** The parts must have passed `checkMergeable`. */
export function joinReports(
  given: readonly Part[],
  { expect, configured, missingFiles }: Expectations,
): Joined {
  // The order of the files must not decide which run the others are compared with.
  const order = (part: Part): string =>
    `${seriesKey(part)} ${String(part.origin.shard?.index).padStart(4)} ${part.startedAt}`;
  const parts = releaseUnusablePlatforms(given).sort((a, b) => (order(a) < order(b) ? -1 : 1));
  const [first] = parts;
  if (!first) throw new Error('there is no report to join');
  const expected = unique(
    expect ?? [...configured, ...parts.flatMap(({ origin }) => origin.configuredPlatforms)],
  );
  const isExplicit = expect !== undefined;
  const usedByAny = new Set(
    scenesOf(parts).flatMap(({ scene }) => [
      ...scene.platforms,
      ...scene.platforms.map(withoutLabel),
    ]),
  );
  const lostReports = [
    ...findMissingShards(parts),
    ...missingFiles.map((argument) => missingFile(argument, first)),
  ];
  const byScene = groupByScene(scenesOf(parts));

  const scenes = first.scope.scenes.map(({ name, file }) => {
    const missingReports = lostReports.filter(
      ({ scenes }) => scenes.length === 0 || scenes.includes(name),
    );
    const found = byScene.get(name) ?? [];
    const platforms = expectedPlatforms(found, { entries: expected, isExplicit, usedByAny });
    const scene = joinScene({ name, file }, found, platforms);
    if (missingReports.length > 0)
      return {
        ...scene,
        missingReports: missingReports.map(({ message, next }) => ({ message, next })),
      };
    return { ...scene, notRun: [...scene.notRun, ...neverAsked(scene, first, isExplicit)] };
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
