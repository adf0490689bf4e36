// Installs a revision's own packages in a copy of it.
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { parse } from 'jsonc-parser';
import { execute } from '../../system/execute.ts';
import { ancestors, isFile, isInPackage, isInside, removeFolder } from '../../system/folders.ts';
import { realLocation } from '../../system/links.ts';
import { unique } from '../../system/lists.ts';
import { ExperimentFailure } from '../lab.ts';
import { listLinks, movePath, type Copy, type PastSubject } from './copy.ts';
import { repositoryOf } from './git.ts';
import { LOCK_FILES, planInstall } from './managers.ts';
import { readManifest, type Package } from './packages.ts';

const SILENCE_LIMIT_MS = 300_000;
const LOCAL_PATH = /(?:\b(?:file|link|portal):|"resolved": *"(?=\.\.\/))([^"'\n#,}]+)/g;

/** Puts back what was changed for the length of an install. */
type Undo = () => void;

/** Installs from the lock files that govern the `moved` packages, or else from the project's. */
export async function installPackages(
  { lab, revision }: PastSubject,
  copy: Copy,
  moved: readonly Package[],
): Promise<void> {
  const { project, signal } = lab.session;
  const lockFileFor = (path: string): string[] =>
    ancestors(movePath(path, revision.top, copy.top))
      .filter((folder) => isInside(folder, copy.top) && !isInPackage(folder))
      .flatMap((folder) => LOCK_FILES.map((name) => join(folder, name)))
      .filter((file) => isFile(file) && isInside(realLocation(file), copy.top))
      .slice(0, 1);
  const ofMoved = unique(moved.flatMap(({ folder }) => lockFileFor(folder)));
  const lockFiles = ofMoved.length > 0 ? ofMoved : lockFileFor(realLocation(project.root));
  if (lockFiles.length === 0) throw new ExperimentFailure(`${revision.label} has no lock file`);

  lab.announce(`installing the packages of ${revision.label}`);
  const undos = detachLinks(copy);
  for (const lockFile of lockFiles) {
    const { command, env } = planInstall(lockFile, revision.isOffline);
    if (command[0] === 'npm') undos.push(...leaveOutSamesim(lockFile, copy));
    undos.push(...supplyLocalPackages(lockFile, copy, repositoryOf(revision)));
    const { output, failure } = await execute(command, {
      cwd: dirname(lockFile),
      env,
      signal,
      timeoutMs: SILENCE_LIMIT_MS,
    });
    if (failure !== undefined) throw new ExperimentFailure(`${failure}${quoteError(output)}`);
  }
  for (const undo of undos.reverse()) undo();
}

/** A manager would write and delete through a link that leads out of the copy. */
function detachLinks({ top }: Copy): Undo[] {
  return listLinks(top)
    .filter((path) => !isInside(realLocation(path), top))
    .map((path) => {
      const target = readlinkSync(path);
      rmSync(path);
      return () => {
        if (!existsSync(path)) symlinkSync(target, path);
      };
    });
}

/**
 * A scene gets the kit of the samesim that runs it, so an old one that can no longer be had must
 * not stop the install. Only npm lets a frozen install leave a package out.
 */
function leaveOutSamesim(lockFile: string, { top }: Copy): Undo[] {
  const lock = parse(readFileSync(lockFile, 'utf8')) as { packages?: object } | null;
  const owners = Object.keys(lock?.packages ?? {}).filter((key) => !isInPackage(key));
  const manifests = owners.map((owner) => join(dirname(lockFile), owner, 'package.json'));
  return [lockFile, ...manifests]
    .filter((path) => isFile(path) && isInside(path, top))
    .map((path) => {
      const original = readFileSync(path, 'utf8');
      const isRequest = (key: string, value: unknown): boolean =>
        key === 'samesim' && typeof value === 'string';
      writeFileSync(
        path,
        JSON.stringify(parse(original) ?? {}, (key, value: unknown) =>
          isRequest(key, value) ? undefined : value,
        ),
      );
      return () => writeFileSync(path, original);
    });
}

/**
 * Supplies the `file:` packages that git does not hold. The lock file's checksum vouches for a
 * tarball. A folder is a stub until the install is over, and then a link to today's.
 */
function supplyLocalPackages(lockFile: string, copy: Copy, top: string): Undo[] {
  const paths = [...readFileSync(lockFile, 'utf8').matchAll(LOCAL_PATH)].map(([, path = '']) =>
    resolve(dirname(lockFile), path.replace(/:?\s*$/, '')),
  );
  return unique(paths).flatMap((path) => {
    const todays = movePath(path, copy.top, top);
    const isFolder = readManifest(todays, 'name') !== undefined;
    if (existsSync(path) || !isInside(path, copy.holder) || !(isFolder || isFile(todays)))
      return [];
    const file = isFolder ? join(path, 'package.json') : path;
    mkdirSync(dirname(file), { recursive: true });
    copyFileSync(isFolder ? join(todays, basename(file)) : todays, file);
    if (!isFolder) return [];
    return () => {
      removeFolder(path);
      symlinkSync(todays, path, 'junction');
    };
  });
}

function quoteError(output: string): string {
  const line = output
    .split('\n')
    .filter((text) => /\b(error|ERR)/.test(text))
    .map((text) => text.replace(/^npm (error|ERR!)/, '').trim())
    .find((text) => text !== '' && !/^(code|syscall|errno|path) /.test(text));
  return line === undefined ? '' : ` (${line})`;
}
