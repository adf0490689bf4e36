import { dirname, resolve } from 'node:path';
import pLimit from 'p-limit';
import type { Platform } from '../../platforms/platform.ts';
import { loadPlatforms } from '../../platforms/registry.ts';
import { addToBundle, buildBundle, type Bundle } from '../build/bundle.ts';
import type { CompileOptions } from '../build/compile.ts';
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
  /** The request for a plain run. */
  request: RunRequest;
  /** Absent if the scene crashed or hung as it loaded. */
  definition?: SceneDefinition;
  loading: Outcome;
  /** Plain desktop runs that were made while reading the definition. */
  earlyRuns: Outcome[];
}

export interface PrepareOptions extends Partial<CompileOptions> {
  /** What a native scene is built for. The default is its desktop. */
  platforms?: readonly Platform[];
  /** Takes the place of `{flags}` in a native scene's builds. */
  flags?: readonly string[];
  /** Reads the definition from the first two desktop runs, which saves a process. Another scene's fault would then be found late. */
  runsEarly?: boolean;
}

/** Builds each scene and reads its definition, in another process. One that cannot be used stops the command before any run. */
export async function prepareScenes(workspace: Workspace, scenes: readonly SceneFile[], options: PrepareOptions = {}): Promise<PreparedScene[]> {
  const { project, tempFolder, signal } = workspace;
  const { root = project.root, adjust, platforms, flags, runsEarly } = options;
  const limit = pLimit(project.jobs);
  const desktop = await loadPlatforms(project, [DESKTOP]);
  const described = await Runner.with(workspace, desktop, [], (runner) => settleAll(scenes.map((scene) => limit(async () => {
    signal.throwIfAborted();
    const bundle = await buildBundle(scene, tempFolder, { root, adjust });
    const tasks = runsEarly ? ['both', 'both'] as const : ['describe'] as const;
    const outcomes = await Promise.all(tasks.map((task) => runner.run(DESKTOP, bundle, { task })));
    const loading = outcomes[0]!;
    refuseIfUnusable(scene, loading);
    return { scene, bundle, loading, earlyRuns: outcomes.filter(({ result, failure, unusable }) => result ?? failure ?? unusable) };
  }))));
  return settleAll(described.map(({ scene, bundle: ownBundle, loading, earlyRuns }) => limit(async (): Promise<PreparedScene> => {
    const { definition } = loading;
    const path = definition?.replay && resolve(dirname(scene.path), definition.replay);
    const inputs = path ? await readReplay(path, projectPath({ root }, path), definition.steps.at(-1)!) : undefined;
    const bundle = definition?.native
      ? await (await import('../native/programs.ts')).buildPrograms(workspace, scene, ownBundle, definition, {
        root, flags, platforms: platforms ?? await loadPlatforms(project, [NATIVE_DESKTOP]),
      })
      : ownBundle;
    const prepared: PreparedScene = { ...scene, bundle, request: { task: 'run' }, definition, loading, earlyRuns };
    if (!inputs) return prepared;
    return { ...prepared, bundle: await addToBundle(bundle, REPLAY_FILE, inputs.join('\n')), request: { task: 'run', replayFile: REPLAY_FILE } };
  })));
}

export function refuseIfUnusable(scene: SceneFile, { unusable }: Outcome): void {
  if (unusable !== undefined) throw new UsageError(`${scene.file}: ${unusable}`);
}
