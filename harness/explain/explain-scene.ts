import { UsageError } from '../contract/errors.ts';
import { DESKTOP } from '../contract/platform.ts';
import { formatCommand } from '../judge/commands.ts';
import type { Settings } from '../judge/evidence.ts';
import { describeWhen, isFinished } from '../judge/runs.ts';
import {
  byVerdict,
  EXIT_CODES,
  type ExitCode,
  type Finding,
  type SceneReport,
} from '../judge/verdict.ts';
import { baselinePath } from '../project/baselines.ts';
import type { PreparedScene } from '../session/prepare.ts';
import { SceneRuns } from '../session/scene-runs.ts';
import { unique } from '../system/lists.ts';
import { withinStamps } from './between-stamps.ts';
import { compareWithRevision, type Comparison } from './revision/against.ts';
import { unknownCause, type Conclusion } from './conclude.ts';
import type { Cause, Explanation } from './explanation.ts';
import { findLastRevision, type Revision } from './revision/git.ts';
import { investigate } from './investigate.ts';
import { ExperimentFailure, type Lab } from './lab.ts';

export interface ExplainedScene extends SceneReport {
  divergence?: Explanation;
  /** The verdict whose difference `divergence` explains. */
  explained?: Finding['verdict'];
  /** What `explain` compared and what it could not. */
  notes: string[];
}

interface Explained {
  scene: ExplainedScene;
  exitCode: ExitCode;
}

/** Explains the scene's first finding, or how it differs from `revision`. */
export async function explainScene(
  lab: Lab,
  sceneRuns: SceneRuns,
  report: SceneReport,
  settings: Settings,
  revision?: Revision,
): Promise<Explained> {
  const scene: ExplainedScene = { ...report, divergence: undefined, notes: [] };
  const [first] = report.findings;
  const next = formatCommand('verify', [scene.name], {}, settings);
  try {
    const { conclusion, notes, notInstalled, notTested } = await compareWithPast(
      lab,
      sceneRuns.scene,
      report,
      revision,
    );
    scene.notes.push(...notes);
    if (conclusion) return withChange(answer(scene, 'changed', conclusion), next);

    if (first?.divergence) {
      const { verdict, divergence } = first;
      const [reference, other] = divergence.runs?.map((index) => report.runs[index]) ?? [];
      if (reference && other) {
        const found = await investigate(lab, sceneRuns, verdict, divergence.step, [
          reference,
          other,
        ]);
        return answer(scene, verdict, found);
      }
      const cause = describeBaselineCause(revision, notTested);
      return answer(scene, 'changed', {
        explanation: { ...divergence, sides: ['the baseline', 'the working tree'], cause },
        cameBack: true,
      });
    }
    if (revision && notInstalled !== undefined)
      throw new ExperimentFailure(`${revision.label} as it was: ${notInstalled}`);
    return { scene, exitCode: EXIT_CODES[scene.verdict] };
  } catch (error) {
    if (!(error instanceof ExperimentFailure)) throw error;
    return {
      scene: withFinding(scene, {
        verdict: 'unverified',
        message: `explain could not use ${error.message}`,
        details: [],
        next,
      }),
      exitCode: 3,
    };
  }
}

/**
 * Compares with the revision that was named, or for a `changed` scene with the commit that stored
 * its baseline.
 */
async function compareWithPast(
  lab: Lab,
  prepared: PreparedScene,
  report: SceneReport,
  named: Revision | undefined,
): Promise<Comparison> {
  const {
    name,
    platforms: [desktop = DESKTOP],
    baseline,
    verdict,
    runs,
  } = report;
  const { definition } = prepared;
  if (!definition || verdict === 'flaky' || !runs.some(isFinished)) {
    return {
      notes: named
        ? [`It was not compared with ${named.label}: its own runs must finish and agree first.`]
        : [],
    };
  }
  const scene = { ...prepared, definition };
  if (named) return compareWithRevision(lab, scene, desktop, named);
  if (verdict !== 'changed' || !baseline) return { notes: [] };

  // A baseline holds only its stamps, but its commit can give every step. Nobody asked for this, so
  // it cannot fail the command.
  const { project } = lab.session;
  const revision = await findLastRevision(project.root, baselinePath(project, name));
  try {
    return revision
      ? await compareWithRevision(lab, scene, desktop, revision, baseline)
      : { notes: [] };
  } catch (error) {
    if (!(error instanceof ExperimentFailure || error instanceof UsageError)) throw error;
    return { notes: [`The baseline's commit was no help: ${error.message}`] };
  }
}

function answer(
  scene: ExplainedScene,
  explained: Finding['verdict'],
  { explanation, cameBack }: Conclusion,
): Explained {
  const divergence = withinStamps(scene, explanation);
  return { scene: { ...scene, divergence, explained }, exitCode: cameBack ? 1 : 3 };
}

/** For a result that differs from the baseline, and from no revision that was built. */
function describeBaselineCause(revision: Revision | undefined, notTested: string[] = []): Cause {
  if (!revision)
    return unknownCause(
      'a baseline holds only its stamps. Name the revision that it was taken at with --against',
    );
  const cause = unknownCause(
    `built today, ${revision.label} gives today's result too, so look at an earlier revision, the installed packages and the runtime`,
  );
  // With today's packages the revision was not built as it was, so nothing that happened since is
  // ruled out.
  return notTested.length > 0
    ? { ...cause, notTested }
    : { ...cause, ruledOut: [`the changes since ${revision.label}`] };
}

/** A difference from a revision is a finding, though the baseline may know nothing of it. */
function withChange({ scene, exitCode }: Explained, next: string): Explained {
  if (!scene.divergence || scene.problems.includes('changed')) return { scene, exitCode };
  const { step, after, isBetweenStamps, sides } = scene.divergence;
  const divergence = { step, after, isBetweenStamps };
  const message = `${sides[1]} differs from ${sides[0]}, ${describeWhen(divergence, 'first at')}`;
  const finding: Finding = { verdict: 'changed', message, details: [], divergence, next };
  return { scene: withFinding(scene, finding), exitCode };
}

function withFinding(scene: ExplainedScene, finding: Finding): ExplainedScene {
  const findings = [...scene.findings, finding].sort(byVerdict);
  const [{ verdict } = finding] = findings;
  return { ...scene, findings, verdict, problems: unique(findings.map((other) => other.verdict)) };
}
