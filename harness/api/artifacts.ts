import { cpSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { Artifact, Target } from '../contract/artifact.ts';
import { UsageError } from '../contract/errors.ts';
import type { NativeBuildName } from '../contract/scene.ts';
import { openProject, projectPath, type Options } from '../project/project.ts';
import { findScenes, selectScene, selectScenes } from '../project/scenes.ts';
import { withoutControls, type Controls } from '../session/controls.ts';
import { checkPlatforms } from '../session/platforms.ts';
import {
  createPreparer,
  definitionOf,
  prepareScenes,
  type PreparedScene,
} from '../session/prepare.ts';
import { Session } from '../session/session.ts';
import { createIgnoredFolder, isInside, removeFolder } from '../system/folders.ts';
import { realLocation } from '../system/links.ts';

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

export interface ExportOptions extends Pick<Options, 'cwd' | 'config'>, Controls {
  scene: string;
  /** The default is the browser for a JavaScript scene, and this machine for a native one. */
  platform?: string;
}

export interface ExportedScene {
  scene: string;
  target: Target;
  hash: string;
  /** From the project's root. */
  folder: string;
  /** From `folder`. */
  entry: string;
}

/** Builds each scene for the platforms asked for, and runs none. */
export async function buildScenes(options: Options & Controls): Promise<BuiltScenes> {
  const project = await openProject(withoutControls(options));
  const files = selectScenes(project, findScenes(project), options.scenes);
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

/** Copies the very bytes that a platform runs to .samesim/export, unless the scene has a hole. */
export async function exportScene({
  scene: name,
  platform,
  ...options
}: ExportOptions): Promise<ExportedScene> {
  const platforms = [platform ?? 'chromium'];
  const project = await openProject({ ...withoutControls(options), platforms });
  const file = selectScene(project, findScenes(project), name);
  await checkPlatforms(project);
  return Session.with(project, options, async (session) => {
    const scene = await createPreparer(session, { platforms, withDesktop: true })(file);
    const { holes, native } = definitionOf(scene);
    if (holes.length > 0)
      throw new UsageError(
        `${scene.name} is not exported, since it has holes or probes: ${holes.join(', ')}. Finish or remove them.`,
      );
    const [target, artifact] = chooseArtifact(scene, platform ?? (native ? 'native' : 'chromium'));
    const exports = join(project.root, '.samesim', 'export');
    const folder = join(exports, scene.name, target.replace(':', '-'));
    if (
      !isInside(realLocation(folder), realLocation(project.root)) ||
      !createIgnoredFolder(exports)
    )
      throw new UsageError(
        '.samesim/export is no folder in the project that can be written to. Remove it.',
      );
    const program = native?.targets[target as NativeBuildName]?.run[0];
    const [source, entry] = locate(artifact, program);
    removeFolder(folder);
    cpSync(source, entry === undefined ? join(folder, basename(source)) : folder, {
      recursive: true,
      dereference: true,
    });
    return {
      scene: scene.name,
      target,
      hash: artifact.hash,
      folder: projectPath(project, folder),
      entry: entry ?? basename(source),
    };
  });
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

function chooseArtifact(
  { name, targets, build, leftOut }: PreparedScene,
  platform: string,
): [Target, Artifact] {
  const target = targets.get(platform);
  const artifact = target && build.artifacts.get(target);
  if (target && artifact) return [target, artifact];
  const obstacle = target
    ? build.failures.get(target)
    : leftOut.find((left) => left.platform === platform);
  throw new UsageError(
    `${name} has no build for ${platform}: ${obstacle?.reason}. ${obstacle?.remedy ?? 'Name another platform.'}`,
  );
}

/** What to copy: a folder with its entry, or a program that no build made. */
function locate(artifact: Artifact, program = ''): [source: string, entry?: string] {
  if (artifact.kind === 'module') return [artifact.folder, artifact.entry];
  if (!program.startsWith('{out}')) return [artifact.file];
  const out = join(artifact.file, relative(program, '{out}'));
  return [out, projectPath({ root: out }, artifact.file)];
}
