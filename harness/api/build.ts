import type { Target } from '../contract/artifact.ts';
import type { Options } from '../project/project.ts';
import type { Controls } from '../session/controls.ts';
import { checkPlatforms } from '../session/platforms.ts';
import { definitionOf, prepareScenes, type PreparedScene } from '../session/prepare.ts';
import { Session } from '../session/session.ts';
import { openScenes } from './open.ts';

export interface BuiltScenes {
  /** 3 if a target did not build, or no scene has one for a platform that was named. */
  exitCode: 0 | 3;
  scenes: BuiltScene[];
}

interface BuiltScene {
  name: string;
  holes: string[];
  /** By platform. */
  artifacts: { platform: string; target: Target; hash?: string; failure?: string }[];
  leftOut: { platform: string; reason: string }[];
}

/** Builds each scene for the platforms asked for, and runs none. */
export async function buildScenes(options: Options & Controls): Promise<BuiltScenes> {
  const { project, files } = await openScenes(options);
  await checkPlatforms(project);
  const prepared = await Session.with(project, options, (session) =>
    prepareScenes(session, files, { platforms: project.platforms, withDesktop: true }),
  );
  const scenes = prepared.map((scene) => describeBuild(scene));
  const isWhole = scenes.every(({ artifacts }) => artifacts.every(({ hash }) => hash));
  const isTaken = (platform: string): boolean =>
    prepared.some(({ targets }) => targets.has(platform));
  return { exitCode: isWhole && project.namedPlatforms.every(isTaken) ? 0 : 3, scenes };
}

function describeBuild(scene: PreparedScene): BuiltScene {
  const { name, targets, build, leftOut } = scene;
  return {
    name,
    holes: definitionOf(scene).holes,
    artifacts: [...targets].map(([platform, target]) => ({
      platform,
      target,
      hash: build.artifacts.get(target)?.hash,
      failure: build.failures.get(target)?.reason,
    })),
    leftOut: leftOut.map(({ platform, reason }) => ({ platform, reason })),
  };
}
