import { formatCommand } from '../judge/commands.ts';
import type { Settings } from '../judge/evidence.ts';
import { isFinished } from '../judge/runs.ts';
import { EXIT_CODES, VERDICTS, type ExitCode, type Finding, type SceneReport } from '../judge/verdict.ts';
import { baselinePath } from '../project/baselines.ts';
import type { PreparedScene } from '../run/prepare.ts';
import { compareWithRevision } from './against.ts';
import type { Conclusion } from './conclude.ts';
import type { Explanation } from './explanation.ts';
import { investigate } from './investigate.ts';
import { ExperimentFailure, type Lab } from './lab.ts';
import { findLastRevision, type Revision } from './revision.ts';

export interface ExplainedScene extends SceneReport {
  divergence?: Explanation;
  /** The verdict whose difference `divergence` explains. */
  explained?: Finding['verdict'];
  /** What `explain` compared and what it could not. */
  notes: string[];
}

interface Answer {
  scene: ExplainedScene;
  exitCode: ExitCode;
}

/** Explains the scene's first finding, or how it differs from `revision`. */
export async function explainScene(lab: Lab, prepared: PreparedScene, report: SceneReport, settings: Settings, revision?: Revision): Promise<Answer> {
  const scene: ExplainedScene = { ...report, divergence: undefined, notes: [] };
  const [first] = report.findings;
  const { project } = lab.workspace;
  try {
    // The baseline holds only its stamps, but the commit that stored it can give every step.
    const reference = revision ?? (first?.verdict === 'changed' ? await findLastRevision(project.root, baselinePath(project, scene.name)) : undefined);
    if (reference && first?.verdict !== 'flaky' && report.runs.some(isFinished)) {
      const { conclusion, notes } = await compareWithRevision(lab, prepared, report.platforms[0]!, reference);
      scene.notes.push(...notes);
      if (conclusion) return answer(withChange(scene, conclusion.explanation, settings), 'changed', conclusion);
    } else if (reference) {
      scene.notes.push(`It was not compared with ${reference.label}: its own runs must finish and agree first.`);
    }
    if (first?.divergence?.runs) return answer(scene, first.verdict, await investigate(lab, prepared, report, first));
    if (first?.divergence) return answer(scene, 'changed', { explanation: onlyBaselineDiffers(first, reference), cameBack: true });
    return { scene, exitCode: EXIT_CODES[scene.verdict] };
  } catch (error) {
    if (!(error instanceof ExperimentFailure)) throw error;
    const next = formatCommand('verify', [scene.name], {}, settings);
    return { scene: withFinding(scene, { verdict: 'unverified', message: `a run that explain needed failed on ${error.message}`, details: [], next }), exitCode: 3 };
  }
}

function answer(scene: ExplainedScene, explained: Finding['verdict'], { explanation, cameBack }: Conclusion): Answer {
  return { scene: { ...scene, divergence: explanation, explained }, exitCode: cameBack ? 1 : 3 };
}

function onlyBaselineDiffers({ divergence }: Finding, reference: Revision | undefined): Explanation {
  const summary = reference
    ? `${reference.label} gives today's result too, so look at an earlier revision, the installed packages and the runtime`
    : 'a baseline holds only its stamps. Name the revision that it was taken at with --against';
  const ruledOut = reference ? [`the changes since ${reference.label}`] : [];
  return { ...divergence!, sides: ['the baseline', 'the working tree'], cause: { kind: 'unknown', proven: false, summary, ruledOut } };
}

function withChange(scene: ExplainedScene, { step, sides }: Explanation, settings: Settings): ExplainedScene {
  if (scene.problems.includes('changed')) return scene;
  const next = formatCommand('verify', [scene.name], {}, settings);
  return withFinding(scene, { verdict: 'changed', message: `${sides[1]} differs from ${sides[0]}, first at step ${step}`, details: [], divergence: { step }, next });
}

function withFinding(scene: ExplainedScene, finding: Finding): ExplainedScene {
  const findings = [...scene.findings, finding].sort((a, b) => VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict));
  return { ...scene, findings, verdict: findings[0]!.verdict, problems: [...new Set(findings.map(({ verdict }) => verdict))] };
}
