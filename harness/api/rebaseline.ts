import { join, resolve } from 'node:path';
import { UsageError } from '../contract/errors.ts';
import { DESKTOP } from '../contract/platform.ts';
import { VARIATION_NAMES } from '../contract/scene.ts';
import { isAmong } from '../judge/runs.ts';
import { worstExitCode } from '../judge/verdict.ts';
import {
  findOrphanBaselines,
  readBaseline,
  readBaselines,
  removeBaseline,
} from '../project/baselines.ts';
import { openProject, type Options, type Project } from '../project/project.ts';
import { findScenes, selectScenes } from '../project/scenes.ts';
import { PlatformGuard } from '../rebaseline/platform-guard.ts';
import { storeBaseline } from '../rebaseline/store-baseline.ts';
import { createReport, rejectIfError } from '../report/report.ts';
import type { BaselineUpdate, RebaselineReport } from '../report/report.ts';
import { REPORT_FILE, writeReports } from '../report/write.ts';
import { withoutControls, type Controls } from '../session/controls.ts';
import { checkPlatforms } from '../session/platforms.ts';
import { Session } from '../session/session.ts';
import { removeAbandonedWrites } from '../system/write-file.ts';

export interface RebaselineOptions extends Options, Controls {
  /** What changed and why. `dryRun` needs none. Nor does `prune` by itself, and then nothing is run. */
  reason?: string;
  /** A report of `merge` or `verify`, whose runs are stored in the place of fresh ones. */
  from?: string;
  /** Platforms that the old baselines list and the new ones may leave out. */
  dropPlatforms?: readonly string[];
  /** Also removes baselines whose scene is gone. */
  prune?: boolean;
  /** Says what would be stored, and writes no baseline and no report. */
  dryRun?: boolean;
}

/** Stores the result of each scene whose runs all finished and agreed, and refuses the others. */
export async function rebaseline(given: RebaselineOptions): Promise<RebaselineReport> {
  const { reason = '', from, dropPlatforms = [], prune = false, dryRun = false, ...rest } = given;
  const options = withoutControls(rest);
  const startedAt = new Date();
  const isOnlyPruning =
    prune && given.reason === undefined && from === undefined && !options.scenes?.length;
  if (!isOnlyPruning && !dryRun && (typeof reason !== 'string' || reason.trim() === '')) {
    throw new UsageError(
      "rebaseline needs a reason, which the baseline keeps. Add --reason 'what changed and why'.",
    );
  }
  if (from !== undefined) checkFrom(from, options);
  const project = planRebaseline(await openProject(options), dropPlatforms);
  await checkPlatforms(project);
  const all = findScenes(project);
  const files = isOnlyPruning ? [] : selectScenes(project, all, options.scenes);
  const guard = new PlatformGuard(await readBaselines(project, files), dropPlatforms);
  const orphans = prune || !options.scenes?.length ? findOrphanBaselines(project, all) : [];
  // Reading them first keeps a file that is not a baseline from being deleted.
  if (prune) for (const name of orphans) await readBaseline(project, name);

  const { findResults } = await import('../rebaseline/results.ts');
  const isEveryScene = files.length === all.length;
  const request = { files, isEveryScene, guard, from, dropPlatforms, dryRun };
  const { reports, settings, captures, movements } = await Session.with(project, given, (session) =>
    findResults(session, { ...request, onProgress: given.onProgress }),
  );
  // Here the old baseline is compared with afterwards, as it is replaced.
  const scenes = reports.map((scene) => ({
    ...scene,
    notRun: scene.notRun.filter(({ baseline }) => !baseline),
  }));
  if (!dryRun) removeAbandonedWrites(project.baselinesFolder);
  const baselines: BaselineUpdate[] = [];
  for (const scene of scenes) {
    const old = guard.baselineOf(scene.name);
    const update = await storeBaseline(project, scene, old, { reason, dryRun });
    const isChanged = update.outcome === 'changed';
    baselines.push(isChanged ? { ...update, movement: movements.get(scene.name) } : update);
  }
  if (prune && !dryRun) for (const name of orphans) removeBaseline(project, name);

  const orphanBaselines = prune ? [] : orphans;
  const created = createReport({
    command: 'rebaseline',
    startedAt,
    settings,
    scenes,
    orphanBaselines,
  });
  const isRefused = baselines.some(({ outcome }) => outcome === 'refused');
  const exitCode = isOnlyPruning ? 0 : worstExitCode([created.exitCode, isRefused ? 3 : 0]);
  const report: RebaselineReport = {
    ...created,
    exitCode,
    baselines,
    pruned: prune ? orphans : [],
    ...(dryRun && { isDryRun: true }),
  };
  // The report that was read may have taken a night to make, and is not written over.
  const isInputInTheWay =
    from !== undefined && resolve(project.cwd, from) === join(project.reportsFolder, REPORT_FILE);
  return rejectIfError(
    dryRun || isOnlyPruning || isInputInTheWay ? report : writeReports(project, report, captures),
  );
}

function checkFrom(from: unknown, { platforms, variations, repeat, seed }: Options): void {
  if (typeof from !== 'string' || from === '')
    throw new UsageError(`--from is ${JSON.stringify(from)}. Give it a report.json.`);
  const [flag] =
    Object.entries({ platform: platforms, variation: variations, repeat, seed }).find(
      ([, value]) => value !== undefined,
    ) ?? [];
  if (flag !== undefined)
    throw new UsageError(
      `With --from nothing runs, so --${flag} would do nothing. Give it to verify instead.`,
    );
}

/** `--variation` can add to the configured variations here, and cannot take any away. */
function planRebaseline(project: Project, dropPlatforms: readonly string[]): Project {
  return {
    ...project,
    platforms: project.platforms.filter(
      (name) => name === DESKTOP || !isAmong(name, dropPlatforms),
    ),
    variations: VARIATION_NAMES.filter(
      (name) => project.variations.includes(name) || project.configuredVariations.includes(name),
    ),
  };
}
