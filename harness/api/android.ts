import { join } from 'node:path';
import { PlatformError } from '../../platforms/platform.ts';
import { loadPlatforms } from '../../platforms/registry.ts';
import { UsageError } from '../errors.ts';
import { DESKTOP, openProject, projectPath, type Options } from '../project/project.ts';
import { findScenes, selectScenes } from '../project/scenes.ts';
import { prepareScenes, type PreparedScene } from '../run/prepare.ts';
import { withWorkspace, type Controls } from '../run/workspace.ts';
import { writeCheckScene } from './check-scene.ts';

/** Paths are from the project's root. */
export interface PreparedAndroidApp {
  format: 1;
  /** The Gradle project. */
  folder: string;
  /** Where `assembleDebug` will put the APK. */
  apk: string;
  scenes: { name: string; bundleHash: string }[];
  /** Native scenes with no wasm32 target. */
  leftOut: string[];
}

/** Generates the Capacitor app and syncs the scenes' bundles into it. It needs no SDK, and builds no APK. */
export async function prepareAndroid({ signal, onProgress, ...options }: Options & Controls = {}): Promise<PreparedAndroidApp> {
  const [{ generateApp }, { APK_FILE }, { runsInPage }] = await Promise.all([
    import('../../platforms/shared/android/app/generate.ts'),
    import('../../platforms/shared/android/app/gradle.ts'),
    import('../../platforms/shared/android/app/web-assets.ts'),
  ]);
  const project = await openProject(options);
  const files = selectScenes(project, findScenes(project), options.scenes);
  return withWorkspace(project, { signal, onProgress }, async (workspace) => {
    // Of a native scene, Node runs the build that a page runs.
    const all = await prepareScenes(workspace, files, { platforms: await loadPlatforms(project, [DESKTOP]) });
    all.forEach(refuseIfBroken);
    const scenes = all.filter(({ bundle }) => runsInPage(bundle));
    // With this one in it, `doctor` can check a prebuilt APK.
    const checks = await prepareScenes(workspace, [writeCheckScene(workspace.tempFolder)], { root: workspace.tempFolder });
    const bundles = [...scenes, ...checks].map(({ bundle }) => bundle);
    const folder = await generateApp(project.root, { ...workspace, bundles }).catch((error: unknown) => {
      throw error instanceof PlatformError ? new UsageError(`No app was prepared: ${error.message}. ${error.remedy}`) : error;
    });
    return {
      format: 1,
      folder: projectPath(project, folder),
      apk: projectPath(project, join(folder, APK_FILE)),
      scenes: scenes.map(({ name, bundle }) => ({ name, bundleHash: bundle.hash })),
      leftOut: all.filter((scene) => !scenes.includes(scene)).map(({ name }) => name),
    };
  });
}

function refuseIfBroken({ file, definition, loading, bundle }: PreparedScene): void {
  if (!definition) throw new UsageError(`${file} does not load: ${loading.failure?.message}`);
  const program = bundle.native?.programs.wasm32;
  if (program && 'reason' in program) throw new UsageError(`${file} has no wasm32 build: ${program.reason}. ${program.remedy ?? ''}`.trim());
}
