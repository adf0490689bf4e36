import { dirname, resolve } from 'node:path';
import pLimit from 'p-limit';
import { loadPlatforms } from '../../platforms/registry.ts';
import { addToBundle, buildBundle, type Bundle } from '../build/bundle.ts';
import type { CompileOptions } from '../build/compile.ts';
import { UsageError } from '../errors.ts';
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
}

/** Builds each scene and reads its definition, in another process. One that cannot be used stops the command before any run. */
export async function prepareScenes(workspace: Workspace, scenes: readonly SceneFile[], build: Partial<CompileOptions> = {}): Promise<PreparedScene[]> {
  const { project, tempFolder, signal } = workspace;
  const limit = pLimit(project.jobs);
  return Runner.with(workspace, await loadPlatforms(project, [DESKTOP]), [], (runner) => settleAll(scenes.map((scene) => limit(async () => {
    signal.throwIfAborted();
    const bundle = await buildBundle(scene, tempFolder, { root: project.root, ...build });
    const loading = await runner.run(DESKTOP, bundle, { task: 'describe' });
    refuseIfUnusable(scene, loading);
    const prepared: PreparedScene = { ...scene, bundle, request: { task: 'run' }, definition: loading.definition, loading };
    if (loading.definition?.replay === undefined) return prepared;

    const path = resolve(dirname(scene.path), loading.definition.replay);
    const inputs = await readReplay(path, projectPath({ root: build.root ?? project.root }, path), loading.definition.steps.at(-1)!);
    return { ...prepared, bundle: await addToBundle(bundle, REPLAY_FILE, inputs.join('\n')), request: { task: 'run', replayFile: REPLAY_FILE } };
  }))));
}

export function refuseIfUnusable(scene: SceneFile, { unusable }: Outcome): void {
  if (unusable !== undefined) throw new UsageError(`${scene.file}: ${unusable}`);
}
