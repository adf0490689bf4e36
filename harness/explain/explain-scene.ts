import { UsageError } from '../errors.ts';
import { formatCommand } from '../judge/commands.ts';
import type { Settings } from '../judge/evidence.ts';
import { isFinished } from '../judge/runs.ts';
import { byVerdict, EXIT_CODES, type ExitCode, type Finding, type SceneReport } from '../judge/verdict.ts';
import { baselinePath } from '../project/baselines.ts';
import { listSome } from '../report/words.ts';
import type { PreparedScene } from '../run/prepare.ts';
import { compareWithRevision, listPackages, type Comparison } from './against.ts';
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
  const desktop = report.platforms[0]!;
  let comparison: Comparison | undefined;
  try {
    if (revision && (first?.verdict === 'flaky' || !report.runs.some(isFinished))) {
      scene.notes.push(`It was not compared with ${revision.label}: its own runs must finish and agree first.`);
    } else if (revision ?? first?.verdict === 'changed') {
      comparison = await (revision ? compareWithRevision(lab, prepared, desktop, revision) : compareWithBaselinesCommit(lab, prepared, report));
      const { conclusion, notes } = comparison;
      scene.notes.push(...notes);
      if (conclusion) return answer(withChange(scene, conclusion.explanation, settings), 'changed', conclusion);
    }
    if (first?.divergence?.runs) return answer(scene, first.verdict, await investigate(lab, prepared, report, first));
    if (first?.divergence) return answer(scene, 'changed', { explanation: onlyBaselineDiffers(first, revision, comparison), cameBack: true });
    if (revision && comparison?.movedPackages?.length) {
      throw new ExperimentFailure(`${revision.label} as it was: only today's ${listSome(comparison.movedPackages)} is installed`);
    }
    return { scene, exitCode: EXIT_CODES[scene.verdict] };
  } catch (error) {
    if (!(error instanceof ExperimentFailure)) throw error;
    const next = formatCommand('verify', [scene.name], {}, settings);
    return { scene: withFinding(scene, { verdict: 'unverified', message: `explain could not use ${error.message}`, details: [], next }), exitCode: 3 };
  }
}

/** A baseline holds only its stamps, but the commit that stored it can give every step. Nobody asked for this, so it cannot fail the command. */
async function compareWithBaselinesCommit(lab: Lab, prepared: PreparedScene, { name, platforms, baseline }: SceneReport): Promise<Comparison> {
  const { project } = lab.workspace;
  const revision = await findLastRevision(project.root, baselinePath(project, name));
  try {
    return revision ? await compareWithRevision(lab, prepared, platforms[0]!, revision, baseline!) : { notes: [] };
  } catch (error) {
    if (!(error instanceof ExperimentFailure || error instanceof UsageError)) throw error;
    return { notes: [`The baseline's commit was no help: ${error.message}`], packages: listPackages([prepared]) };
  }
}

function answer(scene: ExplainedScene, explained: Finding['verdict'], { explanation, cameBack }: Conclusion): Answer {
  return { scene: { ...scene, divergence: explanation, explained }, exitCode: cameBack ? 1 : 3 };
}

function onlyBaselineDiffers({ divergence }: Finding, reference: Revision | undefined, comparison: Comparison | undefined): Explanation {
  const { packages = [] } = comparison ?? {};
  const summary = reference
    ? `built today, ${reference.label} gives today's result too, so look at an earlier revision, the installed packages and the runtime`
    : 'a baseline holds only its stamps. Name the revision that it was taken at with --against';
  // With packages the revision was not built as it was, so nothing that happened since is ruled out.
  const ruledOut = reference && packages.length === 0 ? [`the changes since ${reference.label}`] : [];
  const notTested = packages.length > 0 ? [`other versions of ${listSome(packages)}: both sides ran with those installed today`] : [];
  return { ...divergence!, sides: ['the baseline', 'the working tree'], cause: { kind: 'unknown', proven: false, summary, ruledOut, notTested } };
}

function withChange(scene: ExplainedScene, { step, sides }: Explanation, settings: Settings): ExplainedScene {
  if (scene.problems.includes('changed')) return scene;
  const next = formatCommand('verify', [scene.name], {}, settings);
  return withFinding(scene, { verdict: 'changed', message: `${sides[1]} differs from ${sides[0]}, first at step ${step}`, details: [], divergence: { step }, next });
}

function withFinding(scene: ExplainedScene, finding: Finding): ExplainedScene {
  const findings = [...scene.findings, finding].sort(byVerdict);
  return { ...scene, findings, verdict: findings[0]!.verdict, problems: [...new Set(findings.map(({ verdict }) => verdict))] };
}
