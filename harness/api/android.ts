import { PlatformError, UsageError } from '../contract/errors.ts';
import { projectPath, type Options } from '../project/project.ts';
import type { Controls } from '../session/controls.ts';
import { definitionOf, plainRun, prepareScenes, type PreparedScene } from '../session/prepare.ts';
import { Session } from '../session/session.ts';
import { writeKnownScene } from './known-scenes.ts';
import { openScenes } from './open.ts';

/** Every Android platform has the same app. */
const ANDROID = 'android-arm64';

/** Paths are from the project's root. */
export interface PreparedAndroidApp {
  format: 1;
  /** The Gradle project. */
  folder: string;
  /** Where `assembleDebug` will put the APK. */
  apk: string;
  scenes: { name: string; bundleHash: string }[];
  /** Native scenes with no target for the web. */
  leftOut: string[];
}

/** Generates the Capacitor app and syncs the scenes' bundles into it. It needs no SDK, and builds no APK. */
export async function prepareAndroid(
  options: Options & Controls = {},
): Promise<PreparedAndroidApp> {
  const { project, files } = await openScenes(options);
  return Session.with(project, options, async (session) => {
    // The app's page takes what a browser takes.
    const page = 'chromium';
    const all = await prepareScenes(session, files, { platforms: [page], addsBuild: () => true });
    all.forEach(refuseIfBroken);
    const scenes = all.filter(({ targets }) => targets.size > 0);
    // With this one in it, `doctor` can check a prebuilt APK.
    const known = await prepareScenes(session, [writeKnownScene(session.tempFolder)], {
      platforms: [page],
      root: session.tempFolder,
      isBuiltIn: true,
    });
    const artifacts = [...scenes, ...known].flatMap((scene) =>
      [...scene.targets.keys()].map((name) => plainRun(scene, name).artifact),
    );
    const android = await session.platform(ANDROID);
    const prepared = await android
      .prepareApp?.(session.contextFor(artifacts))
      .catch((error: unknown) => {
        throw error instanceof PlatformError
          ? new UsageError(`No app was prepared: ${error.message}. ${error.remedy}`)
          : error;
      });
    if (!prepared) throw new Error(`${ANDROID} has no app`);
    return {
      format: 1,
      folder: projectPath(project, prepared.folder),
      apk: projectPath(project, prepared.app),
      scenes: scenes.map(({ name, build }) => ({ name, bundleHash: build.bundleHash })),
      leftOut: all.filter((scene) => !scenes.includes(scene)).map(({ name }) => name),
    };
  });
}

function refuseIfBroken(scene: PreparedScene): void {
  definitionOf(scene);
  for (const [target, failure] of scene.build.failures)
    throw new UsageError(
      `${scene.file} has no ${target} build: ${failure.reason}. ${failure.remedy ?? ''}`.trim(),
    );
}
