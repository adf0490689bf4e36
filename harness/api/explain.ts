import { explainScene } from '../explain/explain-scene.ts';
import { findRevision } from '../explain/revision/git.ts';
import { Lab } from '../explain/lab.ts';
import { readBaseline } from '../project/baselines.ts';
import { createReport, type ExplainReport } from '../report/report.ts';
import { writeReports } from '../report/write.ts';
import { checkScene } from '../session/check-one.ts';
import { Session } from '../session/session.ts';
import { announcerFor, openScene } from './open.ts';
import type { VerifyOptions } from './verify.ts';

export interface ExplainOptions extends Omit<VerifyOptions, 'scenes' | 'shard' | 'reports'> {
  scene: string;
  /** A git revision to compare the working tree with. */
  against?: string;
}

/** Verifies one scene, and finds where and why it differs. */
export async function explain({
  against,
  baseline: usesBaseline = true,
  ...options
}: ExplainOptions): Promise<ExplainReport> {
  const startedAt = new Date();
  const { project, file } = await openScene('explain', options);
  const revision = against === undefined ? undefined : await findRevision(project.root, against);
  const baseline =
    usesBaseline && !project.substitutes ? await readBaseline(project, file.name) : null;
  // With no baseline there is no difference from one to explain.
  const baselines = baseline ? new Map([[file.name, baseline]]) : undefined;
  const check = { ...project, baselines, runsOwnVariations: true, onProgress: options.onProgress };

  const { scene, settings, exitCode } = await Session.with(project, options, async (session) => {
    const { report, sceneRuns, settings } = await checkScene(session, file, check);
    const lab = new Lab(session, announcerFor(file, options, 1));
    return { ...(await explainScene(lab, sceneRuns, report, settings, revision)), settings };
  });
  const scenes: ExplainReport['scenes'] = [scene];
  const report = createReport({
    command: 'explain',
    startedAt,
    settings,
    scenes,
    orphanBaselines: [],
  });
  return writeReports(project, { ...report, scenes, exitCode });
}
