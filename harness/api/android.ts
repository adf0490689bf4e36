import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PlatformError } from '../../platforms/platform.ts';
import { UsageError } from '../errors.ts';
import { openProject, projectPath, type Options } from '../project/project.ts';
import { findScenes, selectScenes } from '../project/scenes.ts';
import { prepareScenes } from '../run/prepare.ts';
import { withWorkspace, type Controls } from '../run/workspace.ts';

/** The scene that `doctor` runs. Every prepared app holds it, so that `doctor` can check a prebuilt APK. */
const CHECK_SCENE = `export default { steps: [1], create() {
  let x = 0;
  return { step() { x++; }, transforms(out) { out.add(0, x, 0, 0, 0, 0, 0, 1); }, readings: () => ({ hp: 10 }) };
} };`;

/** Paths are from the project's root. */
export interface PreparedAndroidApp {
  format: 1;
  /** The Gradle project. */
  folder: string;
  /** Where `assembleDebug` will put the APK. */
  apk: string;
  scenes: { name: string; bundleHash: string }[];
}

/** Generates the Capacitor app and syncs the scenes' bundles into it. It needs no SDK, and builds no APK. */
export async function prepareAndroid({ signal, onProgress, ...options }: Options & Controls = {}): Promise<PreparedAndroidApp> {
  const [{ generateApp }, { APK_FILE }] = await Promise.all([
    import('../../platforms/android/app/generate.ts'),
    import('../../platforms/android/app/gradle.ts'),
  ]);
  const project = await openProject(options);
  const files = selectScenes(project, findScenes(project), options.scenes);
  return withWorkspace(project, { signal, onProgress }, async (workspace) => {
    const scenes = await prepareScenes(workspace, files);
    // Such a scene's bundle would lack its replay.
    const broken = scenes.find(({ definition }) => !definition);
    if (broken) throw new UsageError(`${broken.file} does not load: ${broken.loading.failure?.message}`);
    const path = join(workspace.tempFolder, 'doctor.scene.js');
    writeFileSync(path, CHECK_SCENE);
    const checks = await prepareScenes(workspace, [{ name: 'doctor', path, file: 'doctor.scene.js' }], { root: workspace.tempFolder });
    const bundles = [...scenes, ...checks].map(({ bundle }) => bundle);
    const folder = await generateApp(project.root, { ...workspace, bundles }).catch((error: unknown) => {
      throw error instanceof PlatformError ? new UsageError(`No app was prepared: ${error.message}. ${error.remedy}`) : error;
    });
    return {
      format: 1,
      folder: projectPath(project, folder),
      apk: projectPath(project, join(folder, APK_FILE)),
      scenes: scenes.map(({ name, bundle }) => ({ name, bundleHash: bundle.hash })),
    };
  });
}
