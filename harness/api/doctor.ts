import { PlatformError, type Identity, type Platform } from '../../platforms/platform.ts';
import { loadPlatforms, platformNames } from '../../platforms/registry.ts';
import { messageOf } from '../errors.ts';
import { writeNativeCheckScene } from '../native/check-scene.ts';
import { runsJavaScript } from '../native/platforms.ts';
import { openProject, type Options } from '../project/project.ts';
import { prepareScenes, type PreparedScene } from '../run/prepare.ts';
import { Runner } from '../run/runner.ts';
import { withWorkspace, type Controls } from '../run/workspace.ts';
import { CHECK_STAMP, writeCheckScene } from './check-scene.ts';

export interface Diagnosis {
  format: 1;
  /** 3 if a platform that the project uses does not work. */
  exitCode: 0 | 3;
  platforms: PlatformHealth[];
}

export interface PlatformHealth {
  name: string;
  /** Whether the config or the call asks for it. */
  isUsed: boolean;
  works: boolean;
  identity?: Identity;
  problem?: string;
  remedy?: string;
}

/** Runs a scene with a known result on the platforms named, or on every platform if none is. */
export async function doctor({ signal, onProgress, ...options }: Options & Controls = {}): Promise<Diagnosis> {
  const project = await openProject(options);
  const names = options.platforms ? project.platforms : [...new Set([...project.platforms, ...platformNames(project)])];
  const platforms = (await loadPlatforms(project, names)).map((platform): Platform => (
    { ...platform, open: (context) => platform.open({ ...context, isUnasked: !project.platforms.includes(platform.name) }) }
  ));
  const health = await withWorkspace(project, { signal, onProgress }, async (workspace) => {
    const nativeOnly = platforms.filter((platform) => !runsJavaScript(platform));
    const files = [writeCheckScene(workspace.tempFolder), ...(nativeOnly.length > 0 ? [writeNativeCheckScene(workspace.tempFolder)] : [])];
    const [scene, nativeScene] = await prepareScenes(workspace, files, { root: workspace.tempFolder, platforms: nativeOnly });
    return Runner.with(workspace, platforms, [scene!.bundle], (runner) => Promise.all(platforms.map(async (platform) => ({
      name: platform.name,
      isUsed: project.platforms.includes(platform.name),
      ...await examine(runner, platform.name, (runsJavaScript(platform) ? scene : nativeScene)!),
    }))));
  });
  return { format: 1, exitCode: health.some(({ isUsed, works }) => isUsed && !works) ? 3 : 0, platforms: health };
}

async function examine(runner: Runner, platform: string, scene: PreparedScene): Promise<Omit<PlatformHealth, 'name' | 'isUsed'>> {
  try {
    const { identity, result, failure } = await runner.run(platform, scene.bundle, scene.request);
    const stamp = result?.stamps[0];
    if (stamp?.digest === CHECK_STAMP.digest && stamp.trail === CHECK_STAMP.trail) return { works: true, identity };
    return { works: false, identity, problem: failure?.message ?? `a known scene gave the wrong digest ${stamp?.digest}`, remedy: failure?.remedy };
  } catch (error) {
    return { works: false, problem: messageOf(error), remedy: error instanceof PlatformError ? error.remedy : undefined };
  }
}
