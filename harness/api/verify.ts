import { loadPlatforms } from '../../platforms/registry.ts';
import { parseShard, sortByName, takeShard, type Shard } from '../merge/shard.ts';
import { findOrphanBaselines } from '../project/baselines.ts';
import { DESKTOP, openProject, type Options, type Project } from '../project/project.ts';
import { findScenes, selectScenes } from '../project/scenes.ts';
import { discardEarlierReports } from '../report/discard.ts';
import { createReport, type Origin, type Report } from '../report/report.ts';
import { removeReports, withReportsFolder, writeReports } from '../report/write.ts';
import type { Controls } from '../run/workspace.ts';
import { checkScenes, readBaselines, refuseIfUnusable, settingsOf } from './check.ts';
import { hashEveryScene } from './shard-scope.ts';

export interface VerifyOptions extends Options, Controls {
  /** False leaves out the comparison with the baselines. */
  baseline?: boolean;
  /** Such as `2/4`: runs only that share of the scenes. `merge` joins the shards' reports. */
  shard?: string;
  /** The folder to write the reports to, in the place of the configured one. */
  reports?: string;
}

type Comparison = Pick<VerifyOptions, 'scenes' | 'baseline'> & Controls & { origin?: Origin };

/** The whole comparison. It resolves whatever the verdicts are: look at the report's `exitCode`. */
export async function verify({ baseline = true, shard, reports, signal, onProgress, ...options }: VerifyOptions = {}): Promise<Report> {
  await discardEarlierReports({ ...options, reports });
  const project = withReportsFolder(await openProject(options), reports);
  const origin = await findOrigin(options, project, shard === undefined ? undefined : parseShard(shard));
  return compare('verify', project, { scenes: options.scenes, baseline, origin, signal, onProgress });
}

/** Two desktop runs of each scene. It adds platforms and variations only if this call names them. */
export async function sanity({ signal, onProgress, ...options }: Options & Controls = {}): Promise<Report> {
  await discardEarlierReports(options);
  const project = await openProject({ ...options, platforms: options.platforms ?? [DESKTOP], variations: options.variations ?? [] });
  const named = options.platforms ?? [];
  return compare('sanity', { ...project, askedPlatforms: named, namedPlatforms: named }, { scenes: options.scenes, baseline: false, signal, onProgress });
}

async function compare(command: 'verify' | 'sanity', project: Project, { origin, ...options }: Comparison): Promise<Report> {
  const startedAt = new Date();
  // If this run is cut short, the last one's reports must not stand for it.
  removeReports(project.reportsFolder);
  const all = findScenes(project);
  const selected = selectScenes(project, all, options.scenes);
  // A spare shard starts no browser, and still refuses a platform that does not exist.
  await loadPlatforms(project, project.platforms);
  const hashes = origin?.shard && await hashEveryScene(project, selected, options.baseline === true, options);
  const scope = { scenes: sortByName(selected).map(({ name, file }) => ({ name, file, ...hashes?.get(name) })), projectSceneCount: all.length };
  const files = origin?.shard ? takeShard(selected, origin.shard) : selected;
  const baselines = options.baseline ? await readBaselines(project, files) : undefined;
  const check = { runsOwnVariations: command === 'verify', baselines, isEveryScene: files.length === all.length };
  const orphanBaselines = options.baseline && !options.scenes?.length ? findOrphanBaselines(project, all) : [];
  const scenes = files.length > 0 ? await checkScenes(project, files, check, options) : [];
  const settings = settingsOf(project, check);
  const isNamed = Boolean(options.scenes?.length);
  return refuseIfUnusable(await writeReports(project, createReport({ command, startedAt, settings, scope, origin, scenes, orphanBaselines, isNamed })));
}

async function findOrigin({ cwd, config }: Options, { askedVariations }: Project, shard: Shard | undefined): Promise<Origin> {
  const { platforms } = await openProject({ cwd, config });
  const machine = { os: process.platform, arch: process.arch, node: process.versions.node };
  return { ...machine, configuredPlatforms: platforms, askedVariations: [...askedVariations], shard };
}
