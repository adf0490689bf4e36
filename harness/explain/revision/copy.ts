// Temporary copies of a revision's files, and the scene as it is built from one.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readlinkSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { isAbsolute, join, parse, relative } from 'node:path';
import { UsageError } from '../../contract/errors.ts';
import { DESKTOP } from '../../contract/platform.ts';
import type { Project } from '../../project/project.ts';
import { findScenes, hasScenes } from '../../project/scenes.ts';
import { isInPackage, isInside } from '../../system/folders.ts';
import { distFolder } from '../../system/installation.ts';
import { realLocation } from '../../system/links.ts';
import { unique } from '../../system/lists.ts';
import { ExperimentFailure, type Lab, type LoadedScene, type Side } from '../lab.ts';
import { checkOut, repositoryOf, type Revision } from './git.ts';

/** A scene to build at a revision. */
export interface PastSubject {
  lab: Lab;
  /** The working tree's, or only its name if that does not build. */
  scene: LoadedScene | Pick<LoadedScene, 'name'>;
  /** The default is the one that the scene has at the revision. */
  desktop?: string;
  revision: Revision;
}

/** What is compared: the working tree's scene and a revision, on one platform. */
export interface Subject extends PastSubject {
  scene: LoadedScene;
  desktop: string;
}

export interface Copy {
  /** Stands for the top of the working tree. */
  top: string;
  /** Stands for the root of the file system, so that `file:../x` leads to a place of the copy's own. */
  holder: string;
}

export async function createCopy({ lab: { session }, revision }: PastSubject): Promise<Copy> {
  const holder = mkdtempSync(join(realLocation(session.tempFolder), 'copy-'));
  const top = join(holder, relative(parse(revision.top).root, revision.top));
  mkdirSync(top, { recursive: true });
  await checkOut(revision, top, session.signal);
  redirectLinks(top, repositoryOf(revision));
  return { top, holder };
}

/** Builds the copy's scene. A package that the copy lacks comes from the tree at `packagesTop`. */
export async function buildCopy(
  { lab, scene: { name }, desktop, revision: { label, top } }: PastSubject,
  copy: Copy,
  packagesTop = top,
): Promise<Side> {
  const copied = moveProject(lab.session.project, top, copy);
  const { root } = copied;
  const file = hasScenes(copied)
    ? findScenes(copied).find((scene) => scene.name === name)
    : undefined;
  if (!file)
    throw new UsageError(
      `There is no scene ${JSON.stringify(name)} at ${label}. Name a revision that has it.`,
    );
  const scene = await lab.prepare(
    label,
    { ...file, file: `${file.file} at ${label}` },
    {
      ...(desktop === undefined ? { platforms: [], withDesktop: true } : { platforms: [desktop] }),
      root,
      packagesFrom: { copy: copy.top, original: packagesTop },
    },
  );
  const [platform = DESKTOP] = scene.targets.keys();
  return { label, platform: desktop ?? platform, scene, root };
}

/** The project with its root and scenes in a copy of the tree at `top`. The config stays today's. */
export function moveProject(project: Project, top: string, copy: Copy): Project {
  const inCopy = (path: string): string => movePath(realLocation(path), top, copy.top);
  return { ...project, root: inCopy(project.root), scenesFolder: inCopy(project.scenesFolder) };
}

/** Gives the error if what was tried cannot be installed, built or run. */
export async function attempt<Result>(work: () => Promise<Result>): Promise<Result | Error> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UsageError || error instanceof ExperimentFailure) return error;
    throw error;
  }
}

/** Where the files that went into a build really lie, without samesim's own. */
export function listInputs({ build }: Pick<LoadedScene, 'build'>): string[] {
  const own = realLocation(distFolder);
  return unique(build.inputs.filter((path) => existsSync(path)).map(realLocation)).filter(
    (path) => !isInside(path, own),
  );
}

/**
 * The files, other than packages, that git does not hold or that a path led to outside the copy.
 * They are as they are today.
 */
export function listBorrowed(scene: LoadedScene, copy: Copy): string[] {
  return listInputs(scene).filter((path) => !isInside(path, copy.top) && !isInPackage(path));
}

/** The place under `to` that `path` has under `from`. */
export function movePath(path: string, from: string, to: string): string {
  return join(to, relative(from, path));
}

export function listLinks(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return listLinks(path);
    return entry.isSymbolicLink() ? [path] : [];
  });
}

/**
 * A link that names the working tree by its whole path would lead out of the copy, to today's
 * files.
 */
function redirectLinks(copy: string, top: string): void {
  for (const path of listLinks(copy).filter((link) => isAbsolute(readlinkSync(link)))) {
    const target = realLocation(path);
    const older = movePath(target, top, copy);
    if (!isInside(target, top) || !existsSync(older)) continue;
    rmSync(path);
    symlinkSync(older, path);
  }
}
