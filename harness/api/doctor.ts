import { PlatformError } from '../contract/errors.ts';
import { withoutLabel, type Identity } from '../contract/platform.ts';
import { openProject, type Options } from '../project/project.ts';
import { findScenes, hasScenes, type SceneFile } from '../project/scenes.ts';
import { withoutControls, type Controls } from '../session/controls.ts';
import { DOM_DESKTOP } from '../session/load.ts';
import { checkPlatforms, platformNames } from '../session/platforms.ts';
import { createPreparer, orUnusable, plainRun, type PreparedScene } from '../session/prepare.ts';
import { Session } from '../session/session.ts';
import { messageOf } from '../system/errors.ts';
import { settleAll, unique } from '../system/lists.ts';
import { KNOWN_STAMP, writeKnownNativeScene, writeKnownScene } from './known-scenes.ts';

export interface Diagnosis {
  format: 1;
  /** 3 if a platform that the project uses does not work. */
  exitCode: 0 | 3;
  platforms: PlatformHealth[];
}

export interface PlatformHealth {
  name: string;
  /** Whether the config, the call or a scene's `desktop` asks for it. */
  isUsed: boolean;
  works: boolean;
  identity?: Identity;
  problem?: string;
  remedy?: string;
}

/** Runs a scene with a known result on the platforms named, or on every platform if none is. */
export async function doctor(options: Options & Controls = {}): Promise<Diagnosis> {
  const project = await openProject(withoutControls(options));
  // A label is a scene's. What can be examined is the platform that runs it.
  const asked = unique(project.platforms.map(withoutLabel));
  const unasked = options.platforms ? [] : platformNames(project);
  await checkPlatforms({ ...project, platforms: [...asked, ...unasked] });
  const health = await Session.with(project, options, async (session) => {
    const desktops = asked.includes(DOM_DESKTOP) ? [] : await listDesktops(session);
    const used = unique([...asked, ...desktops]);
    const names = unique([...used, ...unasked]);
    const root = session.tempFolder;
    const prepare = (scene: SceneFile, platforms: string[]): Promise<PreparedScene> =>
      createPreparer(session, { root, platforms, isBuiltIn: true })(scene);
    const script = await prepare(writeKnownScene(root), names);
    const others = script.leftOut.map(({ platform }) => platform);
    const native = others.length > 0 ? await prepare(writeKnownNativeScene(root), others) : script;
    return Promise.all(
      names.map(async (name) => {
        const isUsed = used.includes(name);
        return {
          name,
          isUsed,
          ...(await examine(session, name, others.includes(name) ? native : script, isUsed)),
        };
      }),
    );
  });
  return {
    format: 1,
    exitCode: health.some(({ isUsed, works }) => isUsed && !works) ? 3 : 0,
    platforms: health,
  };
}

/** A scene runs on its desktop, whatever the config lists. One that cannot be used is for `verify` to name. */
async function listDesktops(session: Session): Promise<string[]> {
  const { project } = session;
  if (!hasScenes(project)) return [];
  // A served folder that is missing makes the preparer itself throw.
  const prepare = async (file: SceneFile): Promise<PreparedScene> =>
    createPreparer(session, { platforms: [], skipsCache: true })(file);
  const files = findScenes(project);
  const scenes = await settleAll(files.map((file) => orUnusable(file, prepare(file))));
  return scenes.flatMap((scene) => ('loading' in scene ? scene.loading.desktop : []));
}

async function examine(
  session: Session,
  platform: string,
  scene: PreparedScene,
  isUsed: boolean,
): Promise<Omit<PlatformHealth, 'name' | 'isUsed'>> {
  try {
    const spec = plainRun(scene, platform);
    await session.connect(platform, [spec.artifact], { isUnasked: !isUsed });
    const { identity, result, failure } = await session.run(spec);
    const stamp = result?.stamps[0];
    if (stamp?.digest === KNOWN_STAMP.digest && stamp.trail === KNOWN_STAMP.trail)
      return { works: true, identity };
    return {
      works: false,
      identity,
      problem: failure?.message ?? `a known scene gave the wrong digest ${stamp?.digest}`,
      remedy: failure?.remedy,
    };
  } catch (error) {
    return {
      works: false,
      problem: messageOf(error),
      remedy: error instanceof PlatformError ? error.remedy : undefined,
    };
  }
}
