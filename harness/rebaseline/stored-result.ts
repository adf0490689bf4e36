// What `rebaseline --from` stores in the place of fresh runs.
import { dirname, resolve } from 'node:path';
import { UsageError } from '../contract/errors.ts';
import type { SceneEvidence } from '../judge/evidence.ts';
import { judgeScenes } from '../judge/judge.ts';
import { sourceHashOf, type StoredReport } from '../judge/merge/part.ts';
import { formatShard } from '../judge/merge/shard.ts';
import { allAgree, isAmong, isFinishedPlain, platformOf } from '../judge/runs.ts';
import type { Project } from '../project/project.ts';
import type { SceneFile } from '../project/scenes.ts';
import { adoptCaptures } from '../report/captures.ts';
import { parseReport, readReportJson } from '../report/read/read.ts';
import { checkScenes, type Checked } from '../session/check.ts';
import { prepareScenes } from '../session/prepare.ts';
import { Session } from '../session/session.ts';
import { listSome } from '../system/words.ts';

const RUN_AGAIN =
  'Run `npx samesim verify` on this commit, or check out the one that the report was made on.';

export interface StoredResult extends Pick<Checked, 'reports' | 'settings'> {
  captures?: Map<string, Buffer>;
}

/** Judges a report's runs again without its baselines, so that `changed` and `unbaselined` become `agreed`. */
export async function judgeStoredResult(
  session: Session,
  files: readonly SceneFile[],
  { from, dropPlatforms }: { from: string; dropPlatforms: readonly string[] },
): Promise<StoredResult> {
  const { project } = session;
  const path = resolve(project.cwd, from);
  const data = await readReportJson(path, from);
  if (data === undefined)
    throw new UsageError(
      `The report ${from} does not exist. Give --from the report.json that merge or verify wrote.`,
    );
  const report = parseReport(data, from);
  checkIsWholeComparison(project, report);
  const stored = selectStored(report, files);
  const notices = await checkBuilds(session, files, stored, from);

  const isKept = (platform: string): boolean => !isAmong(platformOf(platform), dropPlatforms);
  const captures = new Map<string, Buffer>();
  const evidence = adoptCaptures(stored, dirname(path), captures).map((scene) => ({
    ...scene,
    // The guard refuses to drop the desktop, which comes first.
    platforms: scene.platforms.filter((name, index) => index === 0 || isKept(name)),
    runs: scene.runs.filter(({ platform }) => isKept(platform)),
    notRun: [
      ...scene.notRun,
      ...scene.runs.flatMap(({ platform, variation, case: label }) =>
        isKept(platform) || variation === 'plain'
          ? []
          : { variation, case: label, reason: `it ran on ${platform}, which was dropped` },
      ),
    ],
    baseline: undefined,
    buildNotices: [...(scene.buildNotices ?? []), ...(notices.get(scene.name) ?? [])],
  }));
  // A variation that was due may have been done by a scene that is not being stored.
  const done = report.scenes.flatMap(({ runs }) =>
    runs.filter(({ platform }) => isKept(platform)).map(({ variation }) => variation),
  );
  const settings = {
    ...report.settings,
    platforms: report.settings.platforms.filter(isKept),
    namedVariations: report.settings.namedVariations.filter((name) => !done.includes(name)),
    needsAnyVariation: done.some((name) => name !== 'plain')
      ? undefined
      : report.settings.needsAnyVariation,
    baseline: false,
    config: project.configArgument,
  };
  return { reports: judgeScenes(evidence, settings), settings, captures };
}

function checkIsWholeComparison(
  { configuredVariations }: Project,
  { file, origin, settings }: StoredReport,
): void {
  if (origin?.shard && origin.shard.count > 1) {
    throw new UsageError(
      `${file} is only shard ${formatShard(origin.shard)}. Join the shards with \`npx samesim merge\`, and give its report.`,
    );
  }
  if ((settings.sceneSeed ?? settings.replay) !== undefined) {
    throw new UsageError(
      `${file} was made with --scene-seed or --replay, and a baseline is of the scene's own. Run verify again without them.`,
    );
  }
  const lacking = configuredVariations.filter((name) => !settings.variations.includes(name));
  if (lacking.length > 0) {
    throw new UsageError(
      `${file} was made without the configured variations ${lacking.join(',')}, which could bury a fault. Run verify again with them.`,
    );
  }
}

function selectStored(
  { file, scenes }: StoredReport,
  files: readonly SceneFile[],
): SceneEvidence[] {
  const byName = new Map(scenes.map((scene) => [scene.name, scene]));
  const absent = files.map(({ name }) => name).filter((name) => !byName.has(name));
  if (absent.length > 0)
    throw new UsageError(
      `${file} has no result for ${listSome(absent)}. Name the scenes to store, or verify them all.`,
    );
  return files.flatMap(({ name }) => byName.get(name) ?? []);
}

/** Refuses a report of other code than the working tree's. Gives, by scene, what could not be checked. */
async function checkBuilds(
  session: Session,
  files: readonly SceneFile[],
  stored: SceneEvidence[],
  from: string,
): Promise<Map<string, string[]>> {
  const refuse = (scenes: readonly SceneEvidence[]): void => {
    if (scenes.length === 0) return;
    throw new UsageError(
      `${from} is from other code than the working tree builds now, for ${listSome(scenes.map(({ name }) => name))}. ${RUN_AGAIN}`,
    );
  };
  const builds = new Map(
    (await prepareScenes(session, files, { platforms: [] })).map(({ name, build }) => [
      name,
      build,
    ]),
  );
  // A scene with no runs has no build either, and is refused as unverified.
  const ran = stored.filter(({ runs }) => runs.length > 0);
  refuse(ran.filter((scene) => sourceHashOf(scene) !== builds.get(scene.name)?.sourceHash));

  // Equal sources do not settle it where line endings differ, or where a native build reads files that are not listed.
  const unsure = ran.filter((scene) => scene.bundleHash !== builds.get(scene.name)?.bundleHash);
  const onDesktop = {
    ...session.project,
    askedPlatforms: [],
    namedPlatforms: [],
    variations: [],
    namedVariations: [],
    repeat: undefined,
  };
  const unsureFiles = files.filter((file) => unsure.some(({ name }) => name === file.name));
  const { reports: fresh } = await checkScenes(session, unsureFiles, {
    ...onDesktop,
    runsOwnVariations: false,
    isEveryScene: false,
  });
  refuse(
    unsure.filter(({ name, runs }) => {
      const theirs = runs.filter(isFinishedPlain);
      const ours = fresh.find((scene) => scene.name === name)?.runs ?? [];
      return theirs.length > 0 && allAgree(theirs) && !allAgree([...theirs, ...ours]);
    }),
  );
  return new Map(
    fresh
      .filter(({ runs }) => runs.length === 0)
      .map(({ name, notRun }) => [
        name,
        [
          `only its listed sources were compared with the report's, since it was not built here: ${notRun[0]?.reason}`,
        ],
      ]),
  );
}
