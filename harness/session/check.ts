// A check: build each scene, make every run that is asked for, and judge them.
import { UsageError } from '../contract/errors.ts';
import { DESKTOP } from '../contract/platform.ts';
import { VARIATION_NAMES, type VariationName } from '../contract/scene.ts';
import type { NotRun, SceneEvidence, Settings } from '../judge/evidence.ts';
import { dueVariations } from '../judge/gaps.ts';
import { judgeScenes } from '../judge/judge.ts';
import { isAmong } from '../judge/runs.ts';
import type { SceneReport } from '../judge/verdict.ts';
import type { Baseline } from '../project/baseline-format.ts';
import type { Choices, Project } from '../project/project.ts';
import type { SceneFile } from '../project/scenes.ts';
import { settleAll } from '../system/lists.ts';
import { plural } from '../system/words.ts';
import { createConnector } from './connector.ts';
import type { Controls } from './controls.ts';
import { EarlyRuns } from './early-runs.ts';
import { runMissing, type SceneResult } from './kept.ts';
import { addsBuild, listGoneBuilds, type BuildChoices } from './labelled-builds.ts';
import { createPreparer, orUnusable, type PreparedScene, type UnusableScene } from './prepare.ts';
import { SceneRuns } from './scene-runs.ts';
import { runSchedule } from './schedule.ts';
import { Session } from './session.ts';
import { listCases } from './variations/index.ts';

export interface Check extends Choices, BuildChoices, Pick<Controls, 'onProgress'> {
  /** What the config asks for is due only then, since the other scenes may be what it is for. */
  isEveryScene: boolean;
  /** By scene name. Absent if no baseline was asked for. */
  baselines?: ReadonlyMap<string, Baseline | null>;
  /** Results that still stand, by scene name. Only the other scenes run. */
  kept?: Map<string, SceneResult>;
}

export interface Checked {
  reports: SceneReport[];
  settings: Settings;
  /** Those of the scenes that could be used, with their runs. */
  scenes: SceneRuns[];
}

/** Rejects with a UsageError if there are scenes, and not one can be used. */
export async function checkScenes(
  session: Session,
  files: readonly SceneFile[],
  check: Check,
): Promise<Checked> {
  const results = await runMissing(files, check.kept, (some) => runScenes(session, some, check));
  const scenes = results.filter((result) => result instanceof SceneRuns);
  const [first] = results;
  if (first && 'unusable' in first && scenes.length === 0) throw new UsageError(first.unusable);

  // A platform that cannot run a scene is still due from it if no other scene makes up for that.
  const named = (check.isEveryScene && check.askedPlatforms) || check.namedPlatforms;
  const isUsed = (name: string): boolean =>
    scenes.some(
      ({ scene }) =>
        [...scene.targets.keys()].some((own) => isAmong(own, [name])) ||
        isReplacedDesktop(scene, name, check),
    );
  const unused = named.filter((name) => !isUsed(name));
  const evidence = results.map((result) =>
    result instanceof SceneRuns
      ? evidenceOf(result, check, unused)
      : unusableEvidence(result, check),
  );
  const settings = settingsOf(session.project, check);
  return { reports: judgeScenes(evidence, settings), settings, scenes };
}

/** A config names Node as its desktop, and a scene that needs a DOM has chosen another. */
function isReplacedDesktop(
  { loading }: PreparedScene,
  name: string,
  { namedPlatforms }: Check,
): boolean {
  return name === DESKTOP && loading.desktop !== DESKTOP && !namedPlatforms.includes(name);
}

async function runScenes(
  session: Session,
  files: readonly SceneFile[],
  check: Check,
): Promise<SceneResult[]> {
  const asked = check.platforms.filter((name) => check.askedPlatforms?.includes(name) ?? true);
  const prepare = createPreparer(session, {
    platforms: asked,
    withDesktop: true,
    addsBuild: (name) => addsBuild(check, name),
  });
  // Several scenes keep the cores busy by themselves.
  const alsoEarly = files.length === 1 ? asked.find((name) => name !== DESKTOP) : undefined;
  let scenesDone = 0;
  const started = files.map((file) => {
    const tell = (event: string, isSceneDone?: true): void =>
      check.onProgress?.({
        scene: file.name,
        event,
        isSceneDone,
        scenesDone,
        sceneCount: files.length,
      });
    const early = new EarlyRuns(session, alsoEarly);
    // Early runs play the scene's own seed, and no replay.
    const starting = prepare(file, session.project.substitutes ? undefined : early.load).then(
      (scene) => new SceneRuns(session, scene, early, tell),
    );
    return { file, tell, starting };
  });
  const allPrepared = Promise.allSettled(started.map(({ starting }) => starting)).then((results) =>
    results.flatMap((result) => (result.status === 'fulfilled' ? result.value.scene : [])),
  );
  const connect = createConnector(session, asked, files.length > 0 ? allPrepared : undefined);

  return settleAll(
    started.map(({ file, tell, starting }) =>
      orUnusable(
        file,
        starting.then(async (sceneRuns) => {
          await runSchedule(sceneRuns, {
            ...check,
            variations: variationsOf(sceneRuns.scene, check),
            connect,
          });
          scenesDone++;
          tell(plural(sceneRuns.runs.length, 'run'), true);
          return sceneRuns;
        }),
      ),
    ),
  );
}

function variationsOf(
  { definition }: PreparedScene,
  { variations, runsOwnVariations }: Check,
): VariationName[] {
  return VARIATION_NAMES.filter(
    (name) =>
      variations.includes(name) || (runsOwnVariations && definition?.variations.includes(name)),
  );
}

function evidenceOf(
  { session, scene, runs, notRun, stepTrails, idTrails }: SceneRuns,
  check: Check,
  unused: readonly string[],
): SceneEvidence {
  const { name, file, build, definition } = scene;
  const baseline = check.baselines?.get(name);
  const leftOut = [...scene.leftOut, ...listGoneBuilds(scene, baseline?.platforms ?? [], check)];
  const due = leftOut
    .map(({ platform }) => platform)
    .filter((platform) => unused.includes(platform) || baseline?.platforms.includes(platform));
  const platforms = [...scene.targets.keys(), ...due];
  const ownVariations = definition?.variations ?? [];
  const notAsked: NotRun[] = [
    ...ownVariations
      .filter((own) => !variationsOf(scene, check).includes(own))
      .map((variation) => ({ variation, reason: 'only verify runs it' })),
    ...(baseline?.platforms ?? [])
      .filter((platform) => !platforms.includes(platform))
      .map((platform) => ({ platform, reason: 'the baseline lists it, and it was not asked for' })),
    ...scene.unasked
      .filter((platform) => !baseline?.platforms.includes(platform))
      .map((platform) => ({ platform, reason: 'it was not asked for' })),
    ...(check.baselines ? [] : [{ baseline: true as const, reason: whyNoBaseline(session) }]),
  ];
  return {
    name,
    file,
    bundleHash: build.bundleHash,
    sourceHash: build.sourceHash === build.bundleHash ? undefined : build.sourceHash,
    programHashes: build.programHashes,
    buildNotices: build.notices.length > 0 ? build.notices : undefined,
    layout: definition?.layout,
    printsStamps: definition?.native?.stamps === undefined ? undefined : true,
    holes: definition?.holes ?? [],
    platforms,
    requiredVariations: check.runsOwnVariations ? ownVariations : [],
    askedCases: listCases(variationsOf(scene, check), check.seed, definition).map(
      ({ variation, label }) => ({
        variation,
        case: label,
      }),
    ),
    runs,
    notRun: [...notRun, ...leftOut, ...notAsked],
    baseline,
    stepTrails,
    idTrails,
  };
}

function whyNoBaseline({ project }: Session): string {
  return project.substitutes ? "it is of the scene's own seed and replay" : 'it was not asked for';
}

function unusableEvidence(
  { name, file, unusable }: UnusableScene,
  { platforms }: Check,
): SceneEvidence {
  return {
    name,
    file,
    bundleHash: '',
    unusable,
    holes: [],
    platforms,
    requiredVariations: [],
    runs: [],
    notRun: [],
    stepTrails: {},
  };
}

function settingsOf({ configArgument, substitutes }: Project, check: Check): Settings {
  const { platforms, variations, repeat, seed } = check;
  const due = dueVariations(check.isEveryScene ? check.askedVariations : check.namedVariations);
  return {
    platforms,
    variations,
    ...due,
    repeat,
    seed,
    baseline: check.baselines !== undefined,
    config: configArgument,
    ...substitutes?.given,
  };
}
