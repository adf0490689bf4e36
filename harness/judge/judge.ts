import { compareWithBaseline, judgeAgainstBaseline } from './baseline.ts';
import { findDifferences } from './differences.ts';
import type { SceneEvidence, Settings } from './evidence.ts';
import { findGaps } from './gaps.ts';
import { groupBy, isFinished, listRuns, resultKey } from './runs.ts';
import { byVerdict, EXIT_CODES, worstExitCode, type Agreement, type ExitCode, type SceneReport } from './verdict.ts';

/** Turns runs and baselines into verdicts. It reads nothing else. */
export function judgeScenes(scenes: readonly SceneEvidence[], settings: Settings): SceneReport[] {
  const doneByNone = settings.namedVariations.filter((name) => !scenes.some(({ runs }) => runs.some(({ variation }) => variation === name)));
  return scenes.map((scene) => judgeScene(scene, settings, doneByNone));
}

export function exitCodeOf(scenes: readonly SceneReport[], orphanBaselines: readonly string[]): ExitCode {
  const wasNothingChecked = scenes.length === 0;
  return worstExitCode([...scenes.map(({ verdict }) => EXIT_CODES[verdict]), orphanBaselines.length > 0 || wasNothingChecked ? 3 : 0]);
}

function judgeScene(scene: SceneEvidence, settings: Settings, doneByNone: Settings['namedVariations']): SceneReport {
  const requiredVariations = [...new Set([...scene.requiredVariations, ...doneByNone])];
  const findings = [
    ...findDifferences(scene, settings),
    ...judgeAgainstBaseline(scene, settings),
    ...findGaps({ ...scene, requiredVariations }, settings),
  ].sort((a, b) => byVerdict(a, b) || (a.divergence?.step ?? 0) - (b.divergence?.step ?? 0));
  const { name, stepTrails, ...evidence } = scene;
  const judgement: Omit<SceneReport, keyof SceneEvidence> = {
    verdict: findings[0]?.verdict ?? (scene.baseline === undefined ? 'agreed' : 'match'),
    problems: [...new Set(findings.map(({ verdict }) => verdict))],
    divergence: findings.find(({ divergence }) => divergence)?.divergence,
    findings,
    agreement: findAgreement(scene),
  };
  // The judgement leads the JSON, and also replaces an older one that `scene` may carry.
  return Object.assign({ name, ...judgement }, evidence, judgement, { stepTrails });
}

function findAgreement(scene: SceneEvidence): Agreement[] {
  return groupBy(scene.runs.filter(isFinished), resultKey).map((runs) => ({
    runs: runs.map((run) => scene.runs.indexOf(run)),
    label: listRuns(runs, scene.runs),
    matchesBaseline: scene.baseline
      ? runs[0].restoreMismatchStep === undefined && !compareWithBaseline(scene.baseline, scene.layout, runs[0].stamps)
      : undefined,
  }));
}
