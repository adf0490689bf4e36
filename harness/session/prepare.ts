import pLimit from 'p-limit';
import type { Build, BuildContext, Builder, BuildOptions, BuildRequest } from '../build/builder.ts';
import { builderFor, bundlerNamed } from '../build/builders.ts';
import { findServedFolders, withServedFolders } from '../build/served-folders.ts';
import type { Artifact, Target } from '../contract/artifact.ts';
import { endingAt, type SceneDefinition } from '../contract/definition.ts';
import { BuildError, PlatformError, UsageError } from '../contract/errors.ts';
import { DESKTOP } from '../contract/platform.ts';
import type { RunSpec } from '../contract/run.ts';
import type { SceneFile } from '../project/scenes.ts';
import { settleAll, unique } from '../system/lists.ts';
import { createOnce } from '../system/once.ts';
import { loadScene, type Load, type Loading } from './load.ts';
import { matchPlatforms, type Matching } from './match-platforms.ts';
import { readSceneReplay, withReplay } from './scene-replay.ts';
import type { Outcome, Session } from './session.ts';

/** A scene that is built, with all that its runs need. */
export interface PreparedScene extends SceneFile, Matching {
  /** Absent if the scene crashed or hung as it loaded. */
  definition?: SceneDefinition;
  loading: Loading;
  /** Its hashes cover the replay too. */
  build: Build;
  /** The source hash of the code and assets alone, which is known even if the scene does not load. */
  codeHash: string;
  /** In the place of the scene's own. */
  seed?: number;
  /** From the replay. */
  inputs?: string;
  /** Where a dump ends, and with it `definition`. */
  lastStep?: number;
}

export interface UnusableScene extends SceneFile {
  unusable: string;
  hasFailedToBuild?: boolean;
}

export interface PrepareOptions extends BuildOptions {
  /** What it is built for. With none, a native scene is only hashed. */
  platforms: readonly string[];
  /** Also builds it for its own desktop. */
  withDesktop?: true;
  /** Whether a labelled build, such as `native:clang`, is made along with its platform's own. */
  addsBuild?: (name: string) => boolean;
  /** In the place of the project's. */
  root?: string;
  /** The scene is samesim's own, so the project's builder and served folders do not apply. */
  isBuiltIn?: true;
}

/** Prepares the scenes of one check, which share their native builds and their view of the disk. */
export function createPreparer(
  session: Session,
  options: PrepareOptions,
): (scene: SceneFile, load?: Load) => Promise<PreparedScene> {
  const { project, tempFolder, signal } = session;
  const {
    platforms,
    withDesktop,
    addsBuild,
    isBuiltIn,
    root = project.root,
    ...buildOptions
  } = options;
  const defer = (work: () => void): void => session.defer(work);
  const context: BuildContext = { project, tempFolder, signal, once: createOnce(), defer };
  const bundlerName = isBuiltIn ? 'esbuild' : project.builder;
  const served = isBuiltIn ? [] : findServedFolders(project, root);
  const substitutes = isBuiltIn ? undefined : project.substitutes;
  const limit = pLimit(project.jobs);
  const build = (
    builder: Builder,
    request: Pick<BuildRequest, 'scene' | 'targets' | 'loaded'>,
  ): Promise<Build> =>
    limit(() => {
      signal.throwIfAborted();
      return builder.build({ ...buildOptions, ...request, root, context });
    });
  const describe: Load = (spec) => session.run({ ...spec, onlyDescribes: true });

  return async (scene, load = describe) => {
    const bundler = await bundlerNamed(bundlerName);
    const code = await build(bundler, { scene, targets: ['node', 'browser'] });
    const bundle = await withServedFolders(code, served, context);
    const loading = await loadScene(bundle, load);
    refuseIfUnusable(scene, loading);
    const { definition } = loading;
    const builder = await builderFor(definition, bundler);
    const desktop = builder.desktop ?? loading.desktop;
    const names = unique(withDesktop ? [desktop, ...platforms] : platforms);
    const asked = await Promise.all(names.map((name) => session.platform(name)));
    const matching = matchPlatforms(builder, loading, asked, addsBuild);
    // Node is not a native scene's desktop, so it can go unasked, and `merge` must know.
    const onNode = matchPlatforms(builder, loading, [await session.platform(DESKTOP)]);
    if (onNode.targets.has(DESKTOP) && !names.includes(DESKTOP)) matching.unasked.push(DESKTOP);
    const replay = await readSceneReplay(scene, definition, root, substitutes);
    const own =
      builder === bundler || !definition
        ? bundle
        : await build(builder, {
            scene,
            targets: [...matching.targets.values()],
            loaded: { definition, bundle: code },
          });
    const prepared = {
      ...scene,
      definition,
      loading,
      build: own,
      codeHash: bundle.sourceHash,
      seed: substitutes?.seed,
      ...matching,
    };
    if (!replay || !definition) return prepared;
    return {
      ...prepared,
      definition: endingAt(definition, replay.lastStep),
      build: withReplay(own, replay),
      seed: prepared.seed ?? replay.seed,
      inputs: replay.inputs,
      lastStep: replay.lastStep,
    };
  };
}

/** Builds each scene and reads its definition. Rejects if one cannot be used. */
export function prepareScenes(
  session: Session,
  scenes: readonly SceneFile[],
  options: PrepareOptions,
): Promise<PreparedScene[]> {
  const prepare = createPreparer(session, options);
  return settleAll(scenes.map((scene) => prepare(scene)));
}

/** One scene that cannot be used must not stop the others. */
export function orUnusable<Result>(
  scene: SceneFile,
  work: Promise<Result>,
): Promise<Result | UnusableScene> {
  return work.catch((error: unknown) => {
    if (!(error instanceof UsageError)) throw error;
    return { ...scene, unusable: error.message, hasFailedToBuild: error instanceof BuildError };
  });
}

export function refuseIfUnusable(scene: SceneFile, { unusable }: Pick<Outcome, 'unusable'>): void {
  if (unusable !== undefined) throw new UsageError(`${scene.file}: ${unusable}`);
}

/** For commands that have no verdict to give to a scene that crashes as it loads. */
export function definitionOf({ file, definition, loading }: PreparedScene): SceneDefinition {
  if (!definition) throw new UsageError(`${file} does not load: ${loading.failure?.message}`);
  return definition;
}

/** The scene's plain run on a platform. Throws a PlatformError that says why, if it has no artifact for that. */
export function plainRun(
  { build, targets, seed, inputs, lastStep, definition }: PreparedScene,
  platform: string,
): RunSpec {
  return {
    platform,
    artifact: artifactFor(build, targets.get(platform)),
    seed,
    inputs,
    lastStep,
    time: definition?.time,
  };
}

export function artifactFor({ artifacts, failures }: Build, target: Target | undefined): Artifact {
  const artifact = target && artifacts.get(target);
  if (artifact) return artifact;
  const failure = target && failures.get(target);
  throw new PlatformError(
    failure?.reason ?? 'the scene was not built for this platform',
    failure?.remedy,
  );
}
