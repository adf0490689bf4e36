import { groupBy } from '../system/lists.ts';
import { compareWithBaseline, judgeAgainstBaseline } from './baseline.ts';
import { findDifferences } from './differences.ts';
import type { SceneEvidence, Settings } from './evidence.ts';
import { findGaps, type UnmetVariations } from './gaps.ts';
import { withIdOrders } from './ids.ts';
import { findNotices } from './notices.ts';
import { withMissingStamps } from './printed-stamps.ts';
import { isFinished, listRuns, resultKey } from './runs.ts';
import {
  byVerdict,
  EXIT_CODES,
  worstExitCode,
  type Agreement,
  type ExitCode,
  type SceneReport,
} from './verdict.ts';

/** Turns runs and baselines into verdicts. It reads nothing else. */
export function judgeScenes(scenes: readonly SceneEvidence[], settings: Settings): SceneReport[] {
  const done = new Set(scenes.flatMap(({ runs }) => runs.map(({ variation }) => variation)));
  const unmet: UnmetVariations = {
    named: settings.namedVariations.filter((name) => !done.has(name)),
    isEveryOne:
      settings.needsAnyVariation === true && !settings.variations.some((name) => done.has(name)),
  };
  return scenes.map((scene) => judgeScene(withIdOrders(withMissingStamps(scene)), settings, unmet));
}

export function exitCodeOf(
  scenes: readonly SceneReport[],
  orphanBaselines: readonly string[],
): ExitCode {
  const wasNothingChecked = scenes.length === 0;
  const codes = scenes.map(({ verdict, unusable }) =>
    unusable === undefined ? EXIT_CODES[verdict] : 2,
  );
  return worstExitCode([...codes, orphanBaselines.length > 0 || wasNothingChecked ? 3 : 0]);
}

function judgeScene(scene: SceneEvidence, settings: Settings, unmet: UnmetVariations): SceneReport {
  const findings = [
    ...findDifferences(scene, settings),
    ...judgeAgainstBaseline(scene, settings),
    ...findGaps(scene, settings, unmet),
  ].sort((a, b) => byVerdict(a, b) || (a.divergence?.step ?? 0) - (b.divergence?.step ?? 0));
  const { name, stepTrails, idTrails, ...evidence } = scene;
  const judgement: Omit<SceneReport, keyof SceneEvidence> = {
    verdict: findings[0]?.verdict ?? (scene.baseline === undefined ? 'agreed' : 'match'),
    problems: [...new Set(findings.map(({ verdict }) => verdict))],
    divergence: findings.find(({ divergence }) => divergence)?.divergence,
    findings,
    agreement: findAgreement(scene),
    notices: findNotices(scene),
  };
  // The judgement leads the JSON, and also replaces an older one that `scene` may carry.
  return Object.assign({ name, ...judgement }, evidence, judgement, { stepTrails, idTrails });
}

function findAgreement(scene: SceneEvidence): Agreement[] {
  return groupBy(scene.runs.filter(isFinished), resultKey).map((runs) => ({
    runs: runs.map((run) => scene.runs.indexOf(run)),
    label: listRuns(runs, scene.runs),
    matchesBaseline: scene.baseline
      ? runs[0].restoreMismatchStep === undefined &&
        !compareWithBaseline(scene.baseline, scene.layout, runs[0].stamps)
      : undefined,
  }));
}
