import { cpSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { Artifact, Target } from '../contract/artifact.ts';
import { UsageError } from '../contract/errors.ts';
import { NATIVE_DESKTOP } from '../contract/platform.ts';
import type { NativeBuildName } from '../contract/scene.ts';
import { isInProject } from '../project/inside.ts';
import { projectPath, type Options } from '../project/project.ts';
import type { Controls } from '../session/controls.ts';
import { createPreparer, definitionOf, type PreparedScene } from '../session/prepare.ts';
import { Session } from '../session/session.ts';
import { createIgnoredFolder, removeFolder } from '../system/folders.ts';
import { indexHoles, indexProbes, type IndexOptions } from './index-queries.ts';
import { openScene } from './open.ts';

const BROWSER = 'chromium';

export interface ExportOptions extends Pick<Options, 'cwd' | 'config'>, Controls {
  scene: string;
  /** The default is the browser for a JavaScript scene, and this machine for a native one. */
  platform?: string;
}

export interface ExportedScene {
  /** 3 if a JavaScript scene's code could not be searched for holes and probes. */
  exitCode: 0 | 3;
  scene: string;
  target: Target;
  hash: string;
  /** From the project's root. */
  folder: string;
  /** From `folder`. */
  entry: string;
  /** Where holes and probes were not looked for. */
  notices: string[];
}

/** Copies the very bytes that a platform runs to .samesim/export, unless the scene has a hole or a probe. */
export async function exportScene({
  scene: name,
  platform,
  ...options
}: ExportOptions): Promise<ExportedScene> {
  const platforms = [platform ?? BROWSER];
  const { project, file } = await openScene('export', { ...options, scene: name, platforms });
  return Session.with(project, options, async (session) => {
    const scene = await createPreparer(session, { platforms, withDesktop: true })(file);
    const { holes, native } = definitionOf(scene);
    const { sites, notices } = await findInIndex({ ...options, scenes: [scene.name] });
    const unfinished = [...holes, ...(sites ?? [])];
    if (unfinished.length > 0)
      throw new UsageError(
        `${scene.name} is not exported, since it has holes or probes: ${unfinished.join(', ')}. Finish or remove them.`,
      );
    const [target, artifact] = chooseArtifact(
      scene,
      platform ?? (native ? NATIVE_DESKTOP : BROWSER),
    );
    const folder = emptyFolderFor(project.root, scene.name, target);
    const entry = copy(artifact, folder, native?.targets[target as NativeBuildName]?.run[0]);
    return {
      exitCode: sites || native ? 0 : 3,
      scene: scene.name,
      target,
      hash: artifact.hash,
      folder: projectPath(project, folder),
      entry,
      notices,
    };
  });
}

/** The stubs and probes that an engine does not list among its scene's `holes`, if the index can be made. */
async function findInIndex(
  options: IndexOptions,
): Promise<{ sites?: string[]; notices: string[] }> {
  try {
    const { holes, notices } = await indexHoles(options);
    const { probes } = await indexProbes(options);
    return { sites: [...holes, ...probes].map(({ file, line }) => `${file}:${line}`), notices };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { notices: [`Only the scene's own holes were looked at. ${error.message}`] };
  }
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

function emptyFolderFor(root: string, scene: string, target: Target): string {
  const parent = join(root, '.samesim', 'export');
  const folder = join(parent, scene, target.replace(':', '-'));
  if (!isInProject(root, folder) || !createIgnoredFolder(parent))
    throw new UsageError(
      '.samesim/export is no folder in the project that can be written to. Remove it.',
    );
  removeFolder(folder);
  return folder;
}

/** Gives the entry. `program` is the first word of a native target's `run`. */
function copy(artifact: Artifact, folder: string, program = ''): string {
  const whole = { recursive: true, dereference: true };
  if (artifact.kind === 'module') {
    cpSync(artifact.folder, folder, whole);
    return artifact.entry;
  }
  // Of a program that no build made, samesim knows only the file.
  if (!program.startsWith('{out}')) {
    cpSync(artifact.file, join(folder, basename(artifact.file)), whole);
    return basename(artifact.file);
  }
  const out = join(artifact.file, relative(program, '{out}'));
  cpSync(out, folder, whole);
  return projectPath({ root: out }, artifact.file);
}
