import { join, resolve } from 'node:path';
import { loadPlatforms } from '../../platforms/registry.ts';
import { UsageError } from '../errors.ts';
import { exitCodeOf } from '../judge/judge.ts';
import { platformOf } from '../judge/runs.ts';
import { worstExitCode, type SceneReport } from '../judge/verdict.ts';
import { NATIVE_DESKTOP } from '../native/platforms.ts';
import { VARIATION_NAMES } from '../probe/scene.ts';
import type { Baseline } from '../project/baseline-format.ts';
import { findOrphanBaselines, readBaseline, removeBaseline } from '../project/baselines.ts';
import { DESKTOP, openProject, type Options, type Project } from '../project/project.ts';
import { findScenes, selectScenes } from '../project/scenes.ts';
import { removeAbandonedWrites } from '../project/write-file.ts';
import { createReport, type RebaselineReport } from '../report/report.ts';
import { REPORT_FILE, writeReports } from '../report/write.ts';
import type { Controls } from '../run/workspace.ts';
import { checkScenes, readBaselines, refuseIfUnusable, settingsOf } from './check.ts';
import { storeBaseline } from './store-baseline.ts';

export interface RebaselineOptions extends Options, Controls {
  /** What changed and why. Only `prune` by itself needs none, and then nothing is run. */
  reason?: string;
  /** A report of `merge` or `verify`, whose runs are stored in the place of fresh ones. */
  from?: string;
  /** Platforms that the old baselines list and the new ones may leave out. */
  dropPlatforms?: readonly string[];
  /** Also removes baselines whose scene is gone. */
  prune?: boolean;
}

/** Stores the result of each scene whose runs all finished and agreed, and refuses the others. */
export async function rebaseline(given: RebaselineOptions): Promise<RebaselineReport> {
  const { reason, from, dropPlatforms = [], prune = false, signal, onProgress, ...options } = given;
  const startedAt = new Date();
  const isOnlyPruning = prune && reason === undefined && from === undefined && !options.scenes?.length;
  if (!isOnlyPruning && (typeof reason !== 'string' || reason.trim() === '')) {
    throw new UsageError("rebaseline needs a reason, which the baseline keeps. Add --reason 'what changed and why'.");
  }
  if (from !== undefined) checkFrom(from, options);
  const project = planRebaseline(await openProject(options), dropPlatforms);
  await loadPlatforms(project, project.platforms);
  const all = findScenes(project);
  const files = isOnlyPruning ? [] : selectScenes(project, all, options.scenes);
  const oldBaselines = await readBaselines(project, files);
  // A native scene has a desktop of its own, and may lose its wasm32 build.
  if (dropPlatforms.includes(DESKTOP) && [...oldBaselines.values()].some((old) => !old?.platforms.includes(NATIVE_DESKTOP))) {
    throw new UsageError(`${DESKTOP} is the desktop, which always runs and cannot be dropped.`);
  }
  const controls = { signal, onProgress };
  const stored = from === undefined
    ? undefined
    : await (await import('./stored-result.ts')).judgeStoredResult(project, files, { from, dropPlatforms }, controls);
  for (const [index, { name }] of files.entries()) {
    const platforms = stored?.scenes[index]!.platforms.map(platformOf) ?? project.platforms;
    checkNoPlatformIsLost(name, oldBaselines.get(name)!, platforms, [...dropPlatforms, NATIVE_DESKTOP], from);
  }
  const orphans = prune || !options.scenes?.length ? findOrphanBaselines(project, all) : [];
  // Reading them first keeps a file that is not a baseline from being deleted.
  if (prune) for (const name of orphans) await readBaseline(project, name);

  const check = { runsOwnVariations: true, isEveryScene: files.length === all.length };
  const scenes = stored?.scenes ?? (files.length > 0 ? await checkScenes(project, files, check, controls) : []);
  // Here the old baseline is compared with afterwards, as it is replaced.
  for (const scene of scenes) scene.notRun = scene.notRun.filter(({ baseline }) => !baseline);
  for (const scene of scenes) checkNoTargetIsLost(scene, oldBaselines.get(scene.name)!, dropPlatforms);
  removeAbandonedWrites(project.baselinesFolder);
  const baselines = [];
  for (const scene of scenes) baselines.push(await storeBaseline(project, scene, oldBaselines.get(scene.name)!, reason!));
  if (prune) for (const name of orphans) removeBaseline(project, name);

  const orphanBaselines = prune ? [] : orphans;
  const isIncomplete = orphanBaselines.length > 0 || baselines.some(({ outcome }) => outcome === 'refused');
  const report: RebaselineReport = {
    ...createReport({ command: 'rebaseline', startedAt, settings: stored?.settings ?? settingsOf(project, check), scenes, orphanBaselines }),
    exitCode: worstExitCode([isOnlyPruning ? 0 : exitCodeOf(scenes, []), isIncomplete ? 3 : 0]),
    baselines,
    pruned: prune ? orphans : [],
  };
  // The report that was read may have taken a night to make, and is not written over.
  const isInputInTheWay = from !== undefined && resolve(project.cwd, from) === join(project.reportsFolder, REPORT_FILE);
  return refuseIfUnusable(isOnlyPruning || isInputInTheWay ? report : await writeReports(project, report, stored?.captures));
}

function checkFrom(from: unknown, { platforms, variations, repeat, seed }: Options): void {
  if (typeof from !== 'string' || from === '') throw new UsageError(`--from is ${JSON.stringify(from)}. Give it a report.json.`);
  const [flag] = Object.entries({ platform: platforms, variation: variations, repeat, seed }).find(([, value]) => value !== undefined) ?? [];
  if (flag !== undefined) throw new UsageError(`With --from nothing runs, so --${flag} would do nothing. Give it to verify instead.`);
}

/** `--variation` can add to the configured variations here, and cannot take any away. */
function planRebaseline(project: Project, dropPlatforms: readonly string[]): Project {
  return {
    ...project,
    platforms: project.platforms.filter((name) => name === DESKTOP || !dropPlatforms.includes(name)),
    variations: VARIATION_NAMES.filter((name) => project.variations.includes(name) || project.configuredVariations.includes(name)),
  };
}

function checkNoPlatformIsLost(scene: string, old: Baseline | null, platforms: readonly string[], dropped: readonly string[], from?: string): void {
  const lost = old?.platforms.filter((name) => !platforms.includes(name) && !dropped.includes(name)).join(',');
  if (!lost) return;
  const fix = from === undefined ? `Add --platform ${platforms.join(',')},${lost}` : `Give --from a report that has ${lost}`;
  throw new UsageError(
    `The baseline of ${scene} was agreed by ${lost} too, and leaving that out could bury a divergence. ` +
    `${fix}, or give it up with --drop-platform ${lost}.`,
  );
}

/** Which platforms can run a scene is known only once it has loaded. */
function checkNoTargetIsLost({ name, platforms, layout }: SceneReport, old: Baseline | null, dropped: readonly string[]): void {
  const lost = old?.platforms.filter((platform) => !platforms.map(platformOf).includes(platform) && !dropped.includes(platform)).join(',');
  if (!lost || layout === undefined) return;
  throw new UsageError(
    `The baseline of ${name} was agreed by ${lost} too, which no longer runs it. Ask for it and give the scene a target for it, or add --drop-platform ${lost}.`,
  );
}
