// Reports without their stamps, trails and pictures, which are of no use to an agent. reports/ holds them whole.
import type { BisectedScene } from '../hunt/bisect/bisect-scene.ts';
import type { SceneReport } from '../judge/verdict.ts';
import type { DiffReport } from '../report/diff.ts';
import type { BisectReport, ExplainReport, Report } from '../report/report.ts';
import { nextAfterBisect } from '../report/terminal/bisection.ts';
import { nextAfterExplain } from '../report/terminal/explanation.ts';
import { describeNotices, describeNotRun, describeRuntimes } from '../report/words.ts';
import type { Answer } from './tool.ts';

export function compactReport({ exitCode, scenes, orphanBaselines, writeError }: Report): Answer {
  return withoutEmptyLists({
    exitCode,
    scenes: scenes.map((scene) => compactScene(scene)),
    ranOn: describeRuntimes(scenes),
    notRun: describeNotRun(scenes),
    notices: describeNotices(scenes),
    orphanBaselines,
    writeError,
  });
}

/** With no difference, the findings say what comes next. */
export function compactExplanation(report: ExplainReport): object {
  const next = report.scenes[0].divergence && nextAfterExplain(report);
  return { ...compactReport(report), next };
}

export function compactBisection(report: BisectReport): object {
  const next = report.exitCode === 0 ? undefined : nextAfterBisect(report);
  return { ...compactReport(report), next };
}

function compactScene(scene: SceneReport & Partial<Omit<BisectedScene, 'divergence'>>): object {
  const { name, file, verdict, runs, holes, findings, divergence, notes } = scene;
  const { commit, candidates, isInWorkingTree, tried } = scene;
  return withoutEmptyLists({
    name,
    file,
    verdict,
    runs: runs.length,
    holes,
    divergence: divergence && withoutPictures(divergence),
    findings: findings.map(({ verdict, message, details, next }) =>
      withoutEmptyLists({ verdict, message, details, next }),
    ),
    notes,
    commit,
    candidates,
    isInWorkingTree,
    tried,
  });
}

export function compactDiff({
  exitCode,
  dumps,
  comparedSteps,
  divergence,
  replays,
  explanation,
  notes,
  next,
}: DiffReport): Answer {
  return withoutEmptyLists({
    exitCode,
    dumps,
    comparedSteps,
    divergence: divergence && {
      ...withoutPictures(divergence),
      later: divergence.later && withoutPictures(divergence.later),
    },
    replays: replays?.map((replay) => ({
      ...replay,
      divergence: replay.divergence && withoutPictures(replay.divergence),
    })),
    explanation: explanation && compactReport(explanation),
    notes,
    next,
  });
}

/** `runs` are indexes into a list that is left out. */
function withoutPictures(divergence: object): object {
  return { ...divergence, runs: undefined, drift: undefined, tree: undefined };
}

function withoutEmptyLists(data: object): object {
  return Object.fromEntries(
    Object.entries(data).filter(([, value]) => !Array.isArray(value) || value.length > 0),
  );
}
