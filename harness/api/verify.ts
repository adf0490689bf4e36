import { findOrphanBaselines } from '../project/baselines.ts';
import { DESKTOP, openProject, type Options, type Project } from '../project/project.ts';
import { findScenes, selectScenes } from '../project/scenes.ts';
import { createReport, type Report } from '../report/report.ts';
import { writeReports } from '../report/write.ts';
import type { Controls } from '../run/workspace.ts';
import { checkScenes, readBaselines, settingsOf } from './check.ts';

export interface VerifyOptions extends Options, Controls {
  /** False leaves out the comparison with the baselines. */
  baseline?: boolean;
}

/** The whole comparison. It resolves whatever the verdicts are: look at the report's `exitCode`. */
export async function verify({ baseline = true, signal, onProgress, ...options }: VerifyOptions = {}): Promise<Report> {
  return compare('verify', await openProject(options), { scenes: options.scenes, baseline, signal, onProgress });
}

/** Two desktop runs of each scene. It adds platforms and variations only if this call names them. */
export async function sanity({ signal, onProgress, ...options }: Options & Controls = {}): Promise<Report> {
  const project = await openProject({ ...options, platforms: options.platforms ?? [DESKTOP], variations: options.variations ?? [] });
  return compare('sanity', project, { scenes: options.scenes, baseline: false, signal, onProgress });
}

async function compare(command: 'verify' | 'sanity', project: Project, options: VerifyOptions): Promise<Report> {
  const startedAt = new Date();
  const all = findScenes(project);
  const files = selectScenes(project, all, options.scenes);
  const check = { runsOwnVariations: command === 'verify', baselines: options.baseline ? await readBaselines(project, files) : undefined };
  const orphanBaselines = options.baseline && !options.scenes?.length ? findOrphanBaselines(project, all) : [];
  const scenes = await checkScenes(project, files, check, options);
  return writeReports(project, createReport({ command, startedAt, settings: settingsOf(project, check), scenes, orphanBaselines }));
}
