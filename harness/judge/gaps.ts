// What was asked for and is not there. It is worked out from the runs that exist, so that nothing can be left out in silence.
import { formatCommand, platformList } from './commands.ts';
import type { NotRun, Run, SceneEvidence, Settings } from './evidence.ts';
import { groupBy, identityKey, isFinished, isFinishedPlain, listRuns, ranOn } from './runs.ts';
import type { Finding } from './verdict.ts';

export function findGaps(scene: SceneEvidence, settings: Settings): Finding[] {
  const failed = scene.runs.filter((run) => !isFinished(run));
  const failures = groupBy(failed, (run) => run.failure?.message ?? '').map((runs) => failedRuns(scene, settings, runs));
  const lost = (scene.missingReports ?? []).map((report): Finding => ({ verdict: 'unverified', details: [], ...report }));
  // When the desktop fails nothing else is tried, and one message is enough.
  if (failures.length + lost.length > 0 && !scene.runs.some(isFinished)) return [...lost, ...failures];

  const gap = (message: string, causes: NotRun[], next: string): Finding => ({
    verdict: 'unverified',
    message: [message, ...new Set(causes.map(({ reason }) => reason))].join(': '),
    details: [...new Set(causes.flatMap(({ remedy }) => remedy ?? []))],
    next: causes.find((cause) => cause.next)?.next ?? next,
  });
  const missingPlatforms = scene.platforms
    .filter((expected) => !scene.runs.some((run) => run.variation === 'plain' && ranOn(run, expected)))
    .map((expected) => {
      const causes = scene.notRun.filter(({ platform, machine, variation }) => [platform, `${platform}@${machine}`].includes(expected) && !variation);
      // doctor has nothing to say of a scene's own build.
      const isSceneAtFault = causes.some(({ reason, isNotForScene }) => isNotForScene ?? reason.startsWith('the build failed'));
      const flags = { platform: platformList([expected]) };
      return gap(`${expected} did not run`, causes, formatCommand(isSceneAtFault ? 'verify' : 'doctor', isSceneAtFault ? [scene.name] : [], flags, settings));
    });
  const missingVariations = scene.requiredVariations
    .filter((required) => !scene.runs.some(({ variation }) => variation === required))
    .map((required) => gap(
      `the variation ${required} did not run`,
      scene.notRun.filter(({ variation }) => variation === required),
      formatCommand('verify', [scene.name], { variation: required }, settings),
    ));
  const gaps = [...lost, ...failures, ...missingPlatforms, ...missingVariations];
  const ranTwice = groupBy(scene.runs.filter(isFinishedPlain), identityKey).some((runs) => runs.length >= 2);
  if (ranTwice || gaps.length > 0) return gaps;
  return [gap('no platform ran the scene twice', [], formatCommand('sanity', [scene.name], {}, settings))];
}

function failedRuns(scene: SceneEvidence, settings: Settings, runs: [Run, ...Run[]]): Finding {
  const [{ failure, platform, variation }] = runs;
  const varied = variation === 'plain' ? {} : { variation, seed: settings.seed };
  const isDesktopOnly = platform === scene.platforms[0] && variation === 'plain';
  return {
    verdict: 'unverified',
    message: `${listRuns(runs, scene.runs)}: ${failure?.message ?? 'the run has no result'}`,
    details: [
      ...(failure?.stack ?? []).map((frame) => `at ${frame}`),
      ...(failure?.output ? failure.output.split('\n').map((line) => `printed: ${line}`) : []),
      ...(failure?.remedy ? [failure.remedy] : []),
    ],
    next: failure?.kind === 'platform'
      ? formatCommand('doctor', [], { platform }, settings)
      : formatCommand(isDesktopOnly ? 'sanity' : 'verify', [scene.name], isDesktopOnly ? {} : { platform, ...varied }, settings),
  };
}
