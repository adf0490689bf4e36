import { UsageError } from '../errors.ts';
import { explainScene, type ExplainedScene } from '../explain/explain-scene.ts';
import { Lab } from '../explain/lab.ts';
import { findRevision } from '../explain/revision.ts';
import { judgeScenes } from '../judge/judge.ts';
import { choosePlatforms } from '../native/platforms.ts';
import { readBaseline } from '../project/baselines.ts';
import { openProject } from '../project/project.ts';
import { findScenes, selectScenes, type SceneFile } from '../project/scenes.ts';
import { createReport, type Report } from '../report/report.ts';
import { writeReports } from '../report/write.ts';
import { gatherEvidence } from '../run/gather.ts';
import { prepareScenes, type PreparedScene } from '../run/prepare.ts';
import { Runner } from '../run/runner.ts';
import { withWorkspace } from '../run/workspace.ts';
import { settingsOf } from './check.ts';
import type { VerifyOptions } from './verify.ts';

export interface ExplainOptions extends Omit<VerifyOptions, 'scenes' | 'shard' | 'reports'> {
  scene: string;
  /** A git revision to compare the working tree with. */
  against?: string;
}

export interface ExplainReport extends Report {
  scenes: [ExplainedScene];
}

/** Verifies one scene, and finds where and why it differs. */
export async function explain({ scene: name, against, baseline: usesBaseline = true, signal, onProgress, ...options }: ExplainOptions): Promise<ExplainReport> {
  const startedAt = new Date();
  if (typeof name !== 'string') throw new UsageError('explain needs a scene. Name one, as in `samesim explain pile`.');
  const project = await openProject(options);
  const [file] = selectScenes(project, findScenes(project), [name]) as [SceneFile];
  const revision = against === undefined ? undefined : await findRevision(project.root, against);
  const platforms = await choosePlatforms(project);
  const baseline = usesBaseline ? await readBaseline(project, file.name) : null;
  // With no baseline there is no difference from one to explain.
  const check = { runsOwnVariations: true, isEveryScene: false, baselines: baseline ? new Map([[file.name, baseline]]) : undefined };
  const settings = settingsOf(project, check);

  const { scene, exitCode } = await withWorkspace(project, { signal }, async (workspace) => {
    const [prepared] = await prepareScenes(workspace, [file], { platforms: platforms.native }) as [PreparedScene];
    return Runner.with(workspace, platforms.all, [prepared.bundle], async (runner) => {
      const evidence = await gatherEvidence(workspace, runner, [prepared], { ...check, platforms, variations: project.variations }, { onProgress });
      if (evidence[0]?.unusable !== undefined) throw new UsageError(evidence[0].unusable);
      const lab = new Lab(workspace, runner, (event) => onProgress?.({ scene: file.name, event, scenesDone: 1, sceneCount: 1 }));
      return explainScene(lab, prepared, judgeScenes(evidence, settings)[0]!, settings, revision);
    });
  });
  return writeReports(project, { ...createReport({ command: 'explain', startedAt, settings, scenes: [scene], orphanBaselines: [] }), scenes: [scene], exitCode });
}
