// Steps 1 to 3 of the comparison: runs against each other.
import { groupBy, type NonEmpty } from '../system/lists.ts';
import { formatCommand, platformList, type Flags } from './commands.ts';
import type { Run, SceneEvidence, Settings } from './evidence.ts';
import {
  allAgree,
  describeWhen,
  divergenceAt,
  findDivergence,
  firstDifferentStep,
  identityKey,
  identityLabel,
  isFinished,
  isFinishedPlain,
  listRuns,
  resultKey,
  stepTrailsOf,
} from './runs.ts';
import type { Finding } from './verdict.ts';

type Runs = NonEmpty<Run>;

const NEEDS_BOTH_MACHINES =
  'explain must reach both from one machine: add the other to platformSettings, and name it in --platform';

export function findDifferences(scene: SceneEvidence, settings: Settings): Finding[] {
  const byIdentity = groupBy(scene.runs.filter(isFinishedPlain), identityKey);
  const steady = byIdentity.filter(allAgree);
  const findings = [
    ...byIdentity
      .filter((runs) => !allAgree(runs))
      .map((runs) => flakyPlatform(scene, settings, runs)),
    ...steady.flatMap(([reference]) => variationFindings(scene, settings, reference)),
    ...divergedPlatforms(scene, settings, steady.flat()),
    ...differedAndFailed(scene, settings, byIdentity),
  ];
  return findings.map((finding) => ({
    ...finding,
    details: [...findClues(scene, finding), ...finding.details],
  }));
}

function findClues(scene: SceneEvidence, { divergence }: Finding): string[] {
  const [reference, other] = (divergence?.runs ?? []).map((index) => scene.runs[index]);
  const isOnlyIds =
    reference && other && reference.trail === other.trail && reference.idOrder !== other.idOrder;
  return [
    ...(isOnlyIds ? ['the records are the same, and the same ids come in another order'] : []),
    ...(scene.buildDifference === undefined ? [] : [scene.buildDifference]),
  ];
}

function flakyPlatform(scene: SceneEvidence, settings: Settings, runs: Runs): Finding {
  const [commonest = runs, ...others] = groupBy(runs, resultKey).sort(
    (a, b) => b.length - a.length,
  );
  const reference = commonest[0];
  const divergence = findDivergence(scene, reference, others.flat());
  const label = identityLabel(reference, scene.runs);
  const count =
    commonest.length > 1
      ? `${runs.length - commonest.length} of ${runs.length} runs differed`
      : `${runs.length === 2 ? 'the' : 'all'} ${runs.length} runs differed`;
  const repeat = commonest.length > 1 ? runs.length * 2 : undefined;
  return {
    verdict: 'flaky',
    message: `${count} on ${label}, ${describeWhen(divergence, 'first at')}`,
    details: [],
    divergence,
    next: explainCommand(scene, settings, { platform: reference.platform, repeat }),
  };
}

function variationFindings(scene: SceneEvidence, settings: Settings, reference: Run): Finding[] {
  const varied = scene.runs.filter(
    (run) =>
      run.variation !== 'plain' && isFinished(run) && identityKey(run) === identityKey(reference),
  );
  const differs = (run: Run): boolean => resultKey(run) !== resultKey(reference);
  const label = identityLabel(reference, scene.runs);
  return groupBy(varied, (run) => run.variation).flatMap((runs): Finding[] => {
    const cases = groupBy(runs, (run) => run.case ?? '').filter((attempts) =>
      attempts.some(differs),
    );
    if (cases.length === 0) return [];
    // A case that differed once and then agreed shows only that two runs of the same thing differ.
    const repeatable = cases.filter((attempts) => attempts.every(differs));
    const blamed = repeatable.length > 0 ? repeatable : cases;
    const divergence = findDivergence(scene, reference, blamed.flat().filter(differs));
    const what = `${runs[0].variation} (${blamed.map(([run]) => run.case).join('; ')})`;
    const flags = {
      platform: reference.platform,
      variation: runs[0].variation,
      seed: settings.seed,
    };
    return [
      {
        verdict: repeatable.length > 0 ? 'fragile' : 'flaky',
        message:
          repeatable.length > 0
            ? `${what} changes the result on ${label}, ${describeWhen(divergence, 'first at')}`
            : `a run with ${what} differed on ${label} ${describeWhen(divergence)}, and the same run again did not`,
        details: [
          `to repeat it: ${formatCommand('verify', [scene.name], { ...flags, 'no-baseline': true }, settings)}`,
        ],
        divergence,
        next: explainCommand(
          scene,
          settings,
          repeatable.length > 0 ? flags : { ...flags, repeat: 20 },
        ),
      },
    ];
  });
}

function divergedPlatforms(scene: SceneEvidence, settings: Settings, runs: Run[]): Finding[] {
  const reference = runs.find(({ platform }) => platform === scene.platforms[0]) ?? runs[0];
  if (!reference) return [];
  const differing = runs.filter((run) => resultKey(run) !== resultKey(reference));
  if (differing.length === 0) return [];
  const divergence = findDivergence(scene, reference, differing);
  const first = scene.runs[divergence.runs[1]] ?? reference;
  const groups = groupBy(differing, resultKey);
  return [
    {
      verdict: 'diverged',
      message: `${identityLabel(first, scene.runs)} differs from ${identityLabel(reference, scene.runs)}, ${describeWhen(divergence, 'first at')}`,
      details: [
        ...(groups.length === 1
          ? []
          : groups.map(
              (group) =>
                `${listRuns(group, scene.runs)}: ${describeWhen(findDivergence(scene, reference, group), 'from')}`,
            )),
        ...(first.platform === reference.platform ? [NEEDS_BOTH_MACHINES] : []),
      ],
      divergence,
      next: explainCommand(scene, settings, {
        platform: platformList([reference.platform, first.platform]),
      }),
    },
  ];
}

/** A run that goes astray often ends in a NaN or a throw, long after the step that matters. */
function differedAndFailed(
  scene: SceneEvidence,
  settings: Settings,
  byIdentity: Runs[],
): Finding[] {
  const failed = scene.runs.filter(({ failure }) => failure?.stepTrails);
  return groupBy(failed, (run) => identityKey(run) + run.variation).flatMap((runs): Finding[] => {
    const own = byIdentity.find(([other]) => identityKey(other) === identityKey(runs[0]));
    const references = own ?? byIdentity[0];
    if (!references || !allAgree(references)) return [];
    const [reference] = references;
    const [parted] = runs
      .map((run) => ({
        run,
        step:
          firstDifferentStep(stepTrailsOf(scene, reference), stepTrailsOf(scene, run)) ?? Infinity,
      }))
      .sort((a, b) => a.step - b.step);
    if (!parted || parted.step === Infinity) return [];
    const { run, step } = parted;
    const divergence = divergenceAt(scene, step, [reference, run]);
    const varied =
      run.variation === 'plain' ? undefined : { variation: run.variation, seed: settings.seed };
    return [
      {
        verdict: varied ? 'fragile' : own ? 'flaky' : 'diverged',
        message: `${listRuns([run], scene.runs)} parted from ${identityLabel(reference, scene.runs)} ${describeWhen(divergence)}, and failed later`,
        details: [],
        divergence,
        next: explainCommand(scene, settings, {
          platform: platformList([reference.platform, run.platform]),
          ...varied,
        }),
      },
    ];
  });
}

function explainCommand({ name }: SceneEvidence, settings: Settings, flags: Flags): string {
  return formatCommand('explain', [name], flags, settings);
}
