// What `rebaseline --from` stores in the place of fresh runs.
import { dirname, resolve } from 'node:path';
import { UsageError } from '../errors.ts';
import type { SceneEvidence, Settings } from '../judge/evidence.ts';
import { judgeScenes } from '../judge/judge.ts';
import { allAgree, isFinishedPlain, platformOf } from '../judge/runs.ts';
import type { SceneReport } from '../judge/verdict.ts';
import { sourceHashOf, type StoredReport } from '../merge/part.ts';
import { formatShard } from '../merge/shard.ts';
import type { Project } from '../project/project.ts';
import type { SceneFile } from '../project/scenes.ts';
import { adoptCaptures } from '../report/captures.ts';
import { parseReport, readReportJson } from '../report/read/read.ts';
import { listSome } from '../report/words.ts';
import { bundleHashOf, prepareScenes } from '../run/prepare.ts';
import { withWorkspace, type Controls } from '../run/workspace.ts';
import { checkScenes } from './check.ts';

const RUN_AGAIN = 'Run `npx samesim verify` on this commit, or check out the one that the report was made on.';

export interface StoredResult {
  scenes: SceneReport[];
  settings: Settings;
  captures: Map<string, Buffer>;
}

/** Judges a report's runs again without its baselines, so that `changed` and `unbaselined` become `agreed`. */
export async function judgeStoredResult(
  project: Project,
  files: readonly SceneFile[],
  { from, dropPlatforms }: { from: string; dropPlatforms: readonly string[] },
  controls: Controls,
): Promise<StoredResult> {
  const path = resolve(project.cwd, from);
  const data = await readReportJson(path, from);
  if (data === undefined) throw new UsageError(`The report ${from} does not exist. Give --from the report.json that merge or verify wrote.`);
  const report = parseReport(data, from);
  checkIsWholeComparison(project, report);
  const stored = selectStored(report, files);
  const notices = await checkBundles(project, files, stored, from, controls);

  const isKept = (platform: string | undefined): boolean => platform === undefined || !dropPlatforms.includes(platformOf(platform));
  const captures = new Map<string, Buffer>();
  const evidence = adoptCaptures(stored, dirname(path), captures).map((scene) => ({
    ...scene,
    platforms: scene.platforms.filter(isKept),
    runs: scene.runs.filter(({ platform }) => isKept(platform)),
    baseline: undefined,
    buildNotices: [...scene.buildNotices ?? [], ...notices.get(scene.name) ?? []],
  }));
  // A variation that was asked for by name may have been done by a scene that is not being stored.
  const namedVariations = report.settings.namedVariations.filter((name) => (
    !report.scenes.some(({ runs }) => runs.some(({ variation, platform }) => variation === name && isKept(platform)))
  ));
  const needsAnyVariation = report.scenes.some(({ runs }) => runs.some(({ variation }) => variation !== 'plain')) ? undefined : report.settings.needsAnyVariation;
  const platforms = report.settings.platforms.filter(isKept);
  const settings = { ...report.settings, platforms, namedVariations, needsAnyVariation, baseline: false, config: project.configArgument };
  return { scenes: judgeScenes(evidence, settings), settings, captures };
}

function checkIsWholeComparison({ configuredVariations }: Project, { file, origin, settings }: StoredReport): void {
  if (origin?.shard && origin.shard.count > 1) {
    throw new UsageError(`${file} is only shard ${formatShard(origin.shard)}. Join the shards with \`npx samesim merge\`, and give its report.`);
  }
  const lacking = configuredVariations.filter((name) => !settings.variations.includes(name));
  if (lacking.length > 0) {
    throw new UsageError(
      `${file} was made without the configured variations ${lacking.join(',')}, which could bury a fault. Run verify again with them.`,
    );
  }
}

function selectStored({ file, scenes }: StoredReport, files: readonly SceneFile[]): SceneEvidence[] {
  const byName = new Map(scenes.map((scene) => [scene.name, scene]));
  const absent = files.map(({ name }) => name).filter((name) => !byName.has(name));
  if (absent.length > 0) throw new UsageError(`${file} has no result for ${listSome(absent)}. Name the scenes to store, or verify them all.`);
  return files.map(({ name }) => byName.get(name)!);
}

/** Refuses a report of other code than the working tree's. Gives, by scene, what could not be checked. */
async function checkBundles(project: Project, files: readonly SceneFile[], stored: SceneEvidence[], from: string, controls: Controls): Promise<Map<string, string[]>> {
  const refuse = (scenes: readonly SceneEvidence[]): void => {
    if (scenes.length === 0) return;
    throw new UsageError(`${from} is from other code than the working tree builds now, for ${listSome(scenes.map(({ name }) => name))}. ${RUN_AGAIN}`);
  };
  const prepared = await withWorkspace(project, controls, (workspace) => prepareScenes(workspace, files, { platforms: [] }));
  const today = new Map(prepared.map((scene) => [scene.name, { sourceHash: scene.bundle.sourceHash, bundleHash: bundleHashOf(scene) }]));
  // A scene with no runs has no bundle either, and is refused as unverified.
  const ran = stored.filter(({ runs }) => runs.length > 0);
  refuse(ran.filter((scene) => sourceHashOf(scene) !== today.get(scene.name)?.sourceHash));

  // Equal sources do not settle it where line endings differ, or where a native build reads files that are not listed.
  const unsure = ran.filter((scene) => scene.bundleHash !== today.get(scene.name)?.bundleHash);
  if (unsure.length === 0) return new Map();
  const onDesktop = { ...project, platforms: project.platforms.slice(0, 1), askedPlatforms: [], namedPlatforms: [], variations: [], repeat: undefined };
  const unsureFiles = files.filter((file) => unsure.some(({ name }) => name === file.name));
  const fresh = await checkScenes(onDesktop, unsureFiles, { runsOwnVariations: false, isEveryScene: false }, controls);
  const runsToday = new Map(fresh.map(({ name, runs }) => [name, runs]));
  refuse(unsure.filter(({ name, runs }) => {
    const theirs = runs.filter(isFinishedPlain);
    return theirs.length > 0 && allAgree(theirs) && !allAgree([...theirs, ...runsToday.get(name) ?? []]);
  }));
  return new Map(fresh.filter(({ runs }) => runs.length === 0).map(({ name, notRun }) => (
    [name, [`only its listed sources were compared with the report's, since it was not built here: ${notRun[0]?.reason}`]]
  )));
}
