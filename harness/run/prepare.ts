import { dirname, resolve } from 'node:path';
import pLimit from 'p-limit';
import type { Platform } from '../../platforms/platform.ts';
import { loadPlatforms } from '../../platforms/registry.ts';
import { addToBundle, buildBundle, type Bundle } from '../build/bundle.ts';
import type { CompileOptions } from '../build/compile.ts';
import { hashParts } from '../build/hash.ts';
import { UsageError } from '../errors.ts';
import { NATIVE_DESKTOP } from '../native/platforms.ts';
import type { RunRequest, SceneDefinition } from '../probe/protocol.ts';
import { DESKTOP, projectPath } from '../project/project.ts';
import { readReplay } from '../project/replay.ts';
import type { SceneFile } from '../project/scenes.ts';
import { Runner, type Outcome } from './runner.ts';
import { settleAll, type Workspace } from './workspace.ts';

const REPLAY_FILE = 'replay.txt';

export interface PreparedScene extends SceneFile {
  bundle: Bundle;
  /** The source hash of the code and assets alone, which is known even if the scene does not load. */
  codeHash: string;
  /** The request for a plain run. */
  request: RunRequest;
  /** Absent if the scene crashed or hung as it loaded. */
  definition?: SceneDefinition;
  loading: Outcome;
  /** Plain desktop runs that were made while reading the definition. */
  earlyRuns: Outcome[];
}

export interface UnusableScene extends SceneFile {
  unusable: string;
}

export interface PrepareOptions extends Partial<CompileOptions> {
  /** What a native scene is built for. The default is its desktop. */
  platforms?: readonly Platform[];
  /** Takes the place of `{flags}` in a native scene's builds. */
  flags?: readonly string[];
  /** Reads the definition from the first two desktop runs, which saves a process. */
  runsEarly?: boolean;
}

/** Builds each scene and reads its definition, in another process. Rejects if one cannot be used. */
export async function prepareScenes(workspace: Workspace, scenes: readonly SceneFile[], options: PrepareOptions = {}): Promise<PreparedScene[]> {
  return (await prepareEach(workspace, scenes, options)).map((scene) => {
    if ('unusable' in scene) throw new UsageError(scene.unusable);
    return scene;
  });
}

export async function prepareEach(workspace: Workspace, scenes: readonly SceneFile[], options: PrepareOptions): Promise<(PreparedScene | UnusableScene)[]> {
  const limit = pLimit(workspace.project.jobs);
  const desktop = await loadPlatforms(workspace.project, [DESKTOP]);
  return Runner.with(workspace, desktop, [], (runner) => settleAll(scenes.map((scene) => (
    limit(() => prepareScene(workspace, runner, scene, options)).catch((error: unknown) => {
      if (error instanceof UsageError) return { ...scene, unusable: error.message };
      throw error;
    })
  ))));
}

async function prepareScene(workspace: Workspace, runner: Runner, scene: SceneFile, options: PrepareOptions): Promise<PreparedScene> {
  const { project, tempFolder, signal } = workspace;
  const { root = project.root, adjust, platforms, flags, runsEarly } = options;
  signal.throwIfAborted();
  const ownBundle = await buildBundle(scene, tempFolder, { root, adjust });
  const tasks = runsEarly ? ['both', 'both'] as const : ['describe'] as const;
  const outcomes = await Promise.all(tasks.map((task) => runner.run(DESKTOP, ownBundle, { task })));
  const loading = outcomes[0]!;
  refuseIfUnusable(scene, loading);
  const earlyRuns = outcomes.filter(({ result, failure, unusable }) => result ?? failure ?? unusable);
  const { definition } = loading;
  const path = definition?.replay && resolve(dirname(scene.path), definition.replay);
  const inputs = path ? await readReplay(path, projectPath({ root }, path), definition.steps.at(-1)!) : undefined;
  const bundle = definition?.native
    ? await (await import('../native/programs.ts')).buildPrograms(workspace, scene, ownBundle, definition, {
      root, flags, platforms: platforms ?? await loadPlatforms(project, [NATIVE_DESKTOP]),
    })
    : ownBundle;
  const prepared: PreparedScene = { ...scene, bundle, codeHash: ownBundle.sourceHash, request: { task: 'run' }, definition, loading, earlyRuns };
  if (!path || !inputs) return prepared;
  const replayed = await addToBundle({ ...bundle, inputs: [...bundle.inputs, path] }, REPLAY_FILE, inputs.join('\n'));
  return { ...prepared, bundle: replayed, request: { task: 'run', replayFile: REPLAY_FILE } };
}

export function refuseIfUnusable(scene: SceneFile, { unusable }: Outcome): void {
  if (unusable !== undefined) throw new UsageError(`${scene.file}: ${unusable}`);
}

/** The hash of every byte that runs. A native scene that was not built has only that of its sources. */
export function bundleHashOf({ bundle }: PreparedScene): string {
  const programs = Object.entries(bundle.native?.programHashes ?? {}).sort().flat();
  if (programs.length > 0) return hashParts([bundle.hash, ...programs]);
  return bundle.native ? bundle.sourceHash : bundle.hash;
}
