import { existsSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { UsageError } from '../../contract/errors.ts';
import { projectPath } from '../../project/project.ts';
import { findScenes, hasScenes } from '../../project/scenes.ts';
import { isInPackage, isInside } from '../../system/folders.ts';
import { distFolder } from '../../system/installation.ts';
import { realLocation } from '../../system/links.ts';
import { unique } from '../../system/lists.ts';
import { checkOut, type Revision } from './git.ts';
import { Lab, type LoadedScene } from '../lab.ts';

export interface PreparedRevision {
  old: LoadedScene;
  /**
   * The files, other than packages, that git does not hold or that a path led to outside the copy.
   * They are as they are today.
   */
  borrowed: string[];
}

/** Builds a scene from a copy of the revision's files, with today's installed packages. */
export async function prepareRevision(
  lab: Lab,
  name: string,
  desktop: string,
  revision: Revision,
): Promise<PreparedRevision> {
  const { project, signal } = lab.session;
  const { label, top } = revision;
  const copy = copyFolder(lab, revision);
  await checkOut(revision, copy, signal);
  redirectLinks(copy, top);

  const inCopy = (path: string): string => join(copy, relative(top, realLocation(path)));
  const copied = {
    ...project,
    root: inCopy(project.root),
    scenesFolder: inCopy(project.scenesFolder),
  };
  const file = hasScenes(copied)
    ? findScenes(copied).find((scene) => scene.name === name)
    : undefined;
  if (!file)
    throw new UsageError(
      `There is no scene ${JSON.stringify(name)} at ${label}. Name a revision that has it.`,
    );
  const options = {
    platforms: [desktop],
    root: copied.root,
    packagesFrom: { copy, original: top },
  };
  const old = await lab.prepare(label, { ...file, file: `${file.file} at ${label}` }, options);

  const isBorrowed = (path: string): boolean =>
    !isInside(path, copy) && !isInside(path, realLocation(distFolder)) && !isInPackage(path);
  const borrowed = unique(
    old.build.inputs.filter((path) => existsSync(path)).map(realLocation),
  ).filter(isBorrowed);
  return {
    old,
    borrowed: borrowed.map((path) => projectPath({ root: realLocation(project.root) }, path)),
  };
}

/** Where a file of the revision's copy lies in the working tree. */
export function toWorkingTree(lab: Lab, revision: Revision, path: string): string {
  return join(revision.top, relative(copyFolder(lab, revision), path));
}

function copyFolder({ session }: Lab, { commit }: Revision): string {
  return join(realLocation(session.tempFolder), commit);
}

/**
 * A link that names the working tree by its whole path would lead out of the copy, to today's
 * files.
 */
function redirectLinks(copy: string, top: string, folder = copy): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) redirectLinks(copy, top, path);
    if (!entry.isSymbolicLink() || !isAbsolute(readlinkSync(path))) continue;
    const target = realLocation(path);
    const older = join(copy, relative(top, target));
    if (!isInside(target, top) || !existsSync(older)) continue;
    rmSync(path);
    symlinkSync(older, path);
  }
}
