import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { UsageError } from '../../contract/errors.ts';
import { realLocation } from '../../system/links.ts';
import { ExperimentFailure } from '../lab.ts';

export const DEEPEN =
  'Deepen it with `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`';

/** A partial clone, Git LFS and a package from git would each fetch what is not here. */
export const OFFLINE_GIT = { GIT_ALLOW_PROTOCOL: 'none', GIT_LFS_SKIP_SMUDGE: '1' };

export interface Revision {
  /** As the user named it. */
  label: string;
  commit: string;
  /** The top of the working tree, or of the copy of `later`. */
  top: string;
  /** The commit that it is compared with, in the place of the working tree. */
  later?: Revision;
  /** Its files and packages must come from this machine. */
  isOffline?: boolean;
}

/** `flag` is the one that named it. */
export async function findRevision(
  root: string,
  label: string,
  flag = '--against',
): Promise<Revision> {
  const top = await git(root, ['rev-parse', '--show-toplevel']);
  if (top === undefined)
    throw new UsageError(
      `${flag} needs git, and ${root} is not in a git repository, or git is not installed.`,
    );
  const commit = await findCommit(root, label);
  if (commit !== undefined) return { label, commit, top: realLocation(top) };
  const fix = (await isShallow(root))
    ? `The clone is shallow, so it may be one that was left out. ${DEEPEN}. Another branch comes with \`git fetch origin NAME:NAME\`.`
    : 'Name a commit, branch or tag.';
  throw new UsageError(
    `${flag} ${JSON.stringify(label)} is not a revision of this repository. ${fix}`,
  );
}

/** The commit that last changed a file, or with none the latest, if it is in git. */
export async function findLastRevision(
  root: string,
  file?: string,
  isOffline = false,
): Promise<Revision | undefined> {
  const flags = ['-1', '--no-show-signature', '--format=%h'];
  const args = ['--literal-pathspecs', 'log', ...flags, '--', ...(file ? [file] : [])];
  const commit = await git(root, args, isOffline);
  return commit ? { ...(await findRevision(root, commit)), isOffline } : undefined;
}

export async function isShallow(folder: string): Promise<boolean> {
  return (await git(folder, ['rev-parse', '--is-shallow-repository'])) === 'true';
}

/** git takes the oldest commit of a shallow clone for the one that made every file. */
export async function describeShallowEnd(revision: Revision): Promise<string | undefined> {
  const folder = repositoryOf(revision);
  return (await isShallow(folder)) && !(await findCommit(folder, `${revision.commit}^`))
    ? `This clone is shallow, and has nothing older than ${revision.label}. ${DEEPEN}`
    : undefined;
}

/** What the revision is compared with. */
export function laterLabelOf({ later }: Revision): string {
  return later?.label ?? 'the working tree';
}

/** The top of the real working tree. */
export function repositoryOf({ top, later }: Revision): string {
  return later?.top ?? top;
}

/** The paths of the files that differ between the revision and what it is compared with. */
export async function listChangedFiles(revision: Revision): Promise<string[]> {
  // Unlike --name-only, this passes over a file of which only the time stamp has changed.
  const entries = await diff(revision, ['--numstat', '--no-renames', '-z'], []);
  return [...entries.matchAll(/\t[\d-]+\t([^\0]+)/g)].map(([, file = '']) =>
    join(revision.top, file),
  );
}

/** The diff of the files with these names in any folder, with all of each file as context. */
export function diffWholeFiles(revision: Revision, names: readonly string[]): Promise<string> {
  const flags = ['--no-ext-diff', '--no-color', '--text', '--unified=10000000'];
  const patterns = names.map((name) => `:(glob)**/${name}`);
  return diff(revision, flags, patterns);
}

/** Writes the revision's files to `copy`. Neither the working tree nor the index is touched. */
export async function checkOut(
  revision: Revision,
  copy: string,
  signal: AbortSignal,
  index = `${copy}.index`,
): Promise<void> {
  const commands = [
    [
      '-c',
      'core.sparseCheckout=false',
      '-c',
      'core.splitIndex=false',
      'read-tree',
      revision.commit,
    ],
    ['checkout-index', '--all', `--prefix=${copy}/`],
  ];
  for (const args of commands) {
    const { failed, stderr } = await execa('git', args, {
      cwd: repositoryOf(revision),
      env: { GIT_INDEX_FILE: index, ...(revision.isOffline && OFFLINE_GIT) },
      cancelSignal: signal,
      reject: false,
    });
    signal.throwIfAborted();
    if (failed)
      throw new ExperimentFailure(`${revision.label}: git cannot write its files: ${stderr}`);
  }
  if (!existsSync(join(copy, '.gitmodules'))) return;
  for (const [path, submodule] of await listSubmodules(revision))
    await checkOut(submodule, join(copy, path), signal, index);
}

/** For commands that only read. Gives undefined if it fails. */
export async function git(
  cwd: string,
  args: string[],
  isOffline = false,
): Promise<string | undefined> {
  // Without this, git may refresh the index as it reads.
  const { exitCode, stdout } = await execa('git', args, {
    cwd,
    reject: false,
    env: { GIT_OPTIONAL_LOCKS: '0', ...(isOffline && OFFLINE_GIT) },
  });
  return exitCode === 0 ? stdout : undefined;
}

/** By path, those whose commit the working tree's submodule holds. The others stay empty. */
async function listSubmodules(revision: Revision): Promise<Map<string, Revision>> {
  const { label, isOffline } = revision;
  const tree = await git(repositoryOf(revision), ['ls-tree', '-rz', revision.commit], isOffline);
  const submodules = new Map<string, Revision>();
  for (const entry of tree?.split('\0') ?? []) {
    const [, commit, path] = /^160000 commit (\w+)\t(.+)/s.exec(entry) ?? [];
    if (commit === undefined || path === undefined) continue;
    const top = join(repositoryOf(revision), path);
    if (existsSync(join(top, '.git')) && (await git(top, ['cat-file', '-t', commit], isOffline)))
      submodules.set(path, { label, commit, top, isOffline });
  }
  return submodules;
}

async function diff(revision: Revision, flags: string[], patterns: string[]): Promise<string> {
  const { commit, later, isOffline } = revision;
  const commits = later ? [commit, later.commit] : [commit];
  // The variable above does not keep `git diff` from writing the index.
  const start = ['-c', 'diff.autoRefreshIndex=false', 'diff', ...flags];
  const args = [...start, ...commits, '--', ...patterns];
  const output = await git(repositoryOf(revision), args, isOffline);
  // An empty diff would say that no package has moved, and both sides would run with today's.
  if (output === undefined)
    throw new ExperimentFailure(
      `${revision.label}: git cannot list the changes since. See what \`git diff ${commits.join(' ')}\` says`,
    );
  return output;
}

async function findCommit(folder: string, name: string): Promise<string | undefined> {
  // git verifies `^HEAD`, which leaves a commit out of a range and names none.
  if (name.startsWith('^')) return undefined;
  return git(folder, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`]);
}
