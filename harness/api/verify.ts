import { DESKTOP } from '../contract/platform.ts';
import type { Origin } from '../judge/merge/origin.ts';
import { parseShard, sortByName, takeShard } from '../judge/merge/shard.ts';
import { findOrphanBaselines, readBaselines } from '../project/baselines.ts';
import { openProjectWithSubstitutes, type Options, type Project } from '../project/project.ts';
import { findScenes, selectScenes } from '../project/scenes.ts';
import type { SubstituteOptions } from '../project/substitutes.ts';
import { discardEarlierReports } from '../report/discard.ts';
import { createReport, rejectIfError, type Report } from '../report/report.ts';
import { removeReports, withReportsFolder, writeReports } from '../report/write.ts';
import { checkScenes, type Check } from '../session/check.ts';
import type { Controls } from '../session/controls.ts';
import { checkPlatforms } from '../session/platforms.ts';
import { Session } from '../session/session.ts';
import { hashEveryScene } from '../session/shard-hashes.ts';

export interface SanityOptions extends Options, SubstituteOptions, Controls {
  /** @internal What `watch` keeps from one check to the next. */
  kept?: Check['kept'];
}

export interface VerifyOptions extends SanityOptions {
  /** False leaves out the comparison with the baselines. */
  baseline?: boolean;
  /** Such as `2/4`: runs only that share of the scenes. `merge` joins the shards' reports. */
  shard?: string;
  /** The folder to write the reports to, in the place of the configured one. */
  reports?: string;
}

type Comparison = Pick<VerifyOptions, 'scenes' | 'baseline' | 'kept'> &
  Controls & { origin?: Origin };

/** The whole comparison. It resolves whatever the verdicts are: look at the report's `exitCode`. */
export async function verify(given: VerifyOptions = {}): Promise<Report> {
  // In the signature, the internal keys would reach the published types, which lack them.
  const { baseline = true, shard, reports, signal, onProgress, session, kept, ...options } = given;
  await discardEarlierReports({ ...options, reports });
  const project = withReportsFolder(await openProjectWithSubstitutes(options), reports);
  const origin: Origin = {
    os: process.platform,
    arch: process.arch,
    node: process.versions.node,
    configuredPlatforms: project.configuredPlatforms,
    askedVariations: [...project.askedVariations],
    shard: shard === undefined ? undefined : parseShard(shard),
  };
  return compare('verify', project, {
    scenes: options.scenes,
    baseline: baseline && !project.substitutes,
    origin,
    signal,
    onProgress,
    session,
    kept,
  });
}

/** Two desktop runs of each scene. It adds platforms and variations only if this call names them. */
export async function sanity(given: SanityOptions = {}): Promise<Report> {
  const { signal, onProgress, session, kept, ...options } = given;
  await discardEarlierReports(options);
  const project = await openProjectWithSubstitutes({
    ...options,
    platforms: options.platforms ?? [DESKTOP],
    variations: options.variations ?? [],
  });
  const named = options.platforms ?? [];
  return compare(
    'sanity',
    { ...project, askedPlatforms: named, namedPlatforms: named },
    { scenes: options.scenes, baseline: false, signal, onProgress, session, kept },
  );
}

async function compare(
  command: 'verify' | 'sanity',
  project: Project,
  { origin, ...options }: Comparison,
): Promise<Report> {
  const startedAt = new Date();
  // If this run is cut short, the last one's reports must not stand for it.
  removeReports(project.reportsFolder);
  const all = findScenes(project);
  const selected = selectScenes(project, all, options.scenes);
  await checkPlatforms(project);
  const isNamed = Boolean(options.scenes?.length);
  const kept: Check['kept'] = options.kept ?? new Map();
  // A scene whose baseline is damaged has its result at once, and the others are still checked.
  const baselines = options.baseline
    ? await readBaselines(project, selected, (scene, unusable) =>
        kept.set(scene.name, { ...scene, unusable }),
      )
    : undefined;
  const orphanBaselines = options.baseline && !isNamed ? findOrphanBaselines(project, all) : [];
  const files = origin?.shard ? takeShard(selected, origin.shard) : selected;
  const check = {
    ...project,
    baselines,
    runsOwnVariations: command === 'verify',
    isEveryScene: files.length === all.length,
    onProgress: options.onProgress,
    kept,
  };

  const report = await Session.with(project, options, async (session) => {
    const hashes = origin?.shard && (await hashEveryScene(session, selected, baselines));
    const scope = {
      scenes: sortByName(selected).map(({ name, file }) => ({ name, file, ...hashes?.get(name) })),
      projectSceneCount: all.length,
    };
    const { reports: scenes, settings } = await checkScenes(session, files, check);
    return createReport({
      command,
      startedAt,
      settings,
      scope,
      origin,
      scenes,
      orphanBaselines,
      isNamed,
    });
  });
  return rejectIfError(writeReports(project, report));
}
