import { UsageError } from '../contract/errors.ts';
import { explainScene } from '../explain/explain-scene.ts';
import { findRevision } from '../explain/revision/git.ts';
import { Lab } from '../explain/lab.ts';
import { readBaseline } from '../project/baselines.ts';
import { openProjectWithSubstitutes } from '../project/project.ts';
import { findScenes, selectScene } from '../project/scenes.ts';
import { createReport, type ExplainReport } from '../report/report.ts';
import { writeReports } from '../report/write.ts';
import { checkScenes } from '../session/check.ts';
import { checkPlatforms } from '../session/platforms.ts';
import { Session } from '../session/session.ts';
import type { VerifyOptions } from './verify.ts';

export interface ExplainOptions extends Omit<VerifyOptions, 'scenes' | 'shard' | 'reports'> {
  scene: string;
  /** A git revision to compare the working tree with. */
  against?: string;
}

/** Verifies one scene, and finds where and why it differs. */
export async function explain({
  scene: name,
  against,
  baseline: usesBaseline = true,
  signal,
  onProgress,
  session: lender,
  ...options
}: ExplainOptions): Promise<ExplainReport> {
  const startedAt = new Date();
  if (typeof name !== 'string')
    throw new UsageError('explain needs a scene. Name one, as in `samesim explain pile`.');
  const project = await openProjectWithSubstitutes(options);
  const file = selectScene(project, findScenes(project), name);
  const revision = against === undefined ? undefined : await findRevision(project.root, against);
  await checkPlatforms(project);
  const baseline =
    usesBaseline && !project.substitutes ? await readBaseline(project, file.name) : null;
  // With no baseline there is no difference from one to explain.
  const baselines = baseline ? new Map([[file.name, baseline]]) : undefined;

  const report = await Session.with(
    project,
    { signal, session: lender },
    async (session): Promise<ExplainReport> => {
      const check = {
        ...project,
        baselines,
        runsOwnVariations: true,
        isEveryScene: false,
        onProgress,
      };
      const {
        reports: [judged],
        scenes: [sceneRuns],
        settings,
      } = await checkScenes(session, [file], check);
      if (!judged || !sceneRuns) throw new Error(`${file.name} was not checked`);
      const lab = new Lab(session, (event) =>
        onProgress?.({ scene: file.name, event, scenesDone: 1, sceneCount: 1 }),
      );
      const { scene, exitCode } = await explainScene(lab, sceneRuns, judged, settings, revision);
      return {
        ...createReport({
          command: 'explain',
          startedAt,
          settings,
          scenes: [scene],
          orphanBaselines: [],
        }),
        scenes: [scene],
        exitCode,
      };
    },
  );
  return writeReports(project, report);
}
