// What was asked for and is not there. It is worked out from the runs that exist, so that nothing
// can be left out in silence.
import { VARIATION_NAMES } from '../contract/scene.ts';
import { groupBy, unique } from '../system/lists.ts';
import { formatCommand, platformList } from './commands.ts';
import type { NotRun, Run, SceneEvidence, Settings } from './evidence.ts';
import { identityKey, isFinished, isFinishedPlain, listRuns, ranOn } from './runs.ts';
import type { Finding } from './verdict.ts';

/** What the command asked of the scenes together, and none of them did. */
export interface UnmetVariations {
  named: Settings['namedVariations'];
  /** `all` was asked for, and not one ran. */
  isEveryOne: boolean;
}

/** The settings that make these variations, or `all`, due from the scenes together. */
export function dueVariations(
  asked: readonly string[],
): Pick<Settings, 'namedVariations' | 'needsAnyVariation'> {
  return {
    namedVariations: VARIATION_NAMES.filter((name) => asked.includes(name)),
    needsAnyVariation: asked.includes('all') || undefined,
  };
}

export function findGaps(
  scene: SceneEvidence,
  settings: Settings,
  unmet: UnmetVariations,
): Finding[] {
  const again = formatCommand('verify', [scene.name], {}, settings);
  if (scene.unusable !== undefined) return [gap(scene.unusable, [], again)];
  const failed = scene.runs.filter((run) => !isFinished(run));
  const failures = groupBy(failed, (run) => run.failure?.message ?? '').map((runs) =>
    failedRuns(scene, settings, runs),
  );
  const lost = (scene.missingReports ?? []).map(({ message, next }) => gap(message, [], next));
  // When the desktop fails nothing else is tried, and one message is enough.
  if (failures.length + lost.length > 0 && !scene.runs.some(isFinished))
    return [...lost, ...failures];

  const missingPlatforms = scene.platforms
    .filter(
      (expected) => !scene.runs.some((run) => run.variation === 'plain' && ranOn(run, expected)),
    )
    .map((expected) => {
      const causes = scene.notRun.filter(
        ({ platform, machine, variation }) =>
          [platform, `${platform}@${machine}`].includes(expected) && !variation,
      );
      // doctor has nothing to say of a scene or its build.
      const isSceneAtFault = causes.some((cause) => cause.isNotForScene ?? cause.isSceneAtFault);
      const flags = { platform: platformList([expected]) };
      const next = isSceneAtFault
        ? formatCommand('verify', [scene.name], flags, settings)
        : formatCommand('doctor', [], flags, settings);
      return gap(`${expected} did not run`, causes, next);
    });
  const missingVariations = unique([...scene.requiredVariations, ...unmet.named])
    .filter((required) => !scene.runs.some(({ variation }) => variation === required))
    .map((required) =>
      gap(
        `the variation ${required} did not run`,
        scene.notRun.filter(({ variation }) => variation === required),
        formatCommand('verify', [scene.name], { variation: required }, settings),
      ),
    );
  const gaps = [...lost, ...failures, ...missingPlatforms, ...missingVariations];
  if (unmet.isEveryOne) {
    const causes = scene.notRun.filter(({ variation }) => variation !== undefined);
    gaps.push(gap('every variation was asked for, and none ran', causes, again));
  }
  if (gaps.length > 0) return gaps;
  return findUnexplainedGaps(scene, settings).map((message) => gap(message, [], again));
}

function gap(message: string, causes: readonly NotRun[], next: string): Finding {
  return {
    verdict: 'unverified',
    message: [message, ...unique(causes.map(({ reason }) => reason))].join(': '),
    details: unique(causes.flatMap(({ remedy }) => remedy ?? [])),
    next: causes.find((cause) => cause.next)?.next ?? next,
  };
}

/**
 * A sound schedule leaves none of these. They come from a fault in samesim, or from a report that
 * was edited.
 */
function findUnexplainedGaps(
  { runs, notRun, platforms, askedCases = [], baseline }: SceneEvidence,
  settings: Settings,
): string[] {
  const plain = runs.filter(isFinishedPlain);
  const { repeat = 1 } = settings;
  const asked: Pick<NotRun, 'variation' | 'case'>[] = [
    ...settings.variations.map((variation) => ({ variation })),
    ...askedCases,
  ];
  const isAccountedFor = ({ variation, case: label }: (typeof asked)[number]): boolean =>
    [...runs, ...notRun].some(
      (item) => item.variation === variation && (label ?? item.case) === (item.case ?? label),
    );
  const identities = new Set(plain.map(identityKey));
  return [
    ...(groupBy(plain, identityKey).some((same) => same.length >= 2)
      ? []
      : ['no platform ran the scene twice']),
    ...platforms
      .filter((expected) => plain.filter((run) => ranOn(run, expected)).length < repeat)
      .map((expected) => `${expected} ran fewer than ${repeat} times`),
    ...asked
      .filter((item) => !isAccountedFor(item))
      .map(
        (item) =>
          `the variation ${item.variation}${item.case ? ` (${item.case})` : ''} did not run`,
      ),
    ...runs
      .filter((run) => !identities.has(identityKey(run)))
      .map((run) => `${listRuns([run], runs)} has no plain run to be compared with`),
    ...(settings.baseline && baseline === undefined
      ? ['it was not compared with its baseline']
      : []),
  ];
}

function failedRuns(scene: SceneEvidence, settings: Settings, runs: [Run, ...Run[]]): Finding {
  const [{ failure, platform, variation }] = runs;
  const varied = variation === 'plain' ? {} : { variation, seed: settings.seed };
  const again =
    platform === scene.platforms[0] && variation === 'plain'
      ? formatCommand('sanity', [scene.name], {}, settings)
      : formatCommand('verify', [scene.name], { platform, ...varied }, settings);
  return {
    verdict: 'unverified',
    message: `${listRuns(runs, scene.runs)}: ${failure?.message ?? 'the run has no result'}`,
    details: [
      ...(failure?.stack ?? []).map((frame) => `at ${frame}`),
      ...(failure?.output ? failure.output.split('\n').map((line) => `printed: ${line}`) : []),
      ...(failure?.remedy ? [failure.remedy] : []),
    ],
    next:
      failure?.kind === 'platform' ? formatCommand('doctor', [], { platform }, settings) : again,
  };
}
