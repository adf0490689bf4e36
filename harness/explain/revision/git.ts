import { join } from 'node:path';
import { execa } from 'execa';
import { UsageError } from '../../contract/errors.ts';
import { realLocation } from '../../system/links.ts';

export interface Revision {
  /** As the user named it. */
  label: string;
  commit: string;
  /** The top of the working tree. */
  top: string;
}

export async function findRevision(root: string, label: string): Promise<Revision> {
  const top = await git(root, ['rev-parse', '--show-toplevel']);
  if (top === undefined)
    throw new UsageError(
      `--against needs git, and ${root} is not in a git repository, or git is not installed.`,
    );
  const commit = await git(root, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${label}^{commit}`,
  ]);
  if (commit === undefined)
    throw new UsageError(
      `--against ${JSON.stringify(label)} is not a revision of this repository. Name a commit, branch or tag.`,
    );
  return { label, commit, top: realLocation(top) };
}

/** The commit that last changed a file, if it is in git. */
export async function findLastRevision(root: string, path: string): Promise<Revision | undefined> {
  const commit = await git(root, ['--literal-pathspecs', 'log', '-1', '--format=%h', '--', path]);
  return commit ? findRevision(root, commit) : undefined;
}

/** The paths of the files that differ between the revision and the working tree. */
export async function listChangedFiles({ commit, top }: Revision): Promise<string[]> {
  const files =
    (await git(top, ['diff', '--name-only', '-z', commit, '--']))?.split('\0').filter(Boolean) ??
    [];
  return files.map((file) => join(top, file));
}

/** The diff of the files with these names in any folder, with all of each file as context. */
export async function diffWholeFiles(
  { commit, top }: Revision,
  names: readonly string[],
): Promise<string> {
  const flags = ['--no-ext-diff', '--no-color', '--text', '--unified=10000000'];
  const patterns = names.map((name) => `:(glob)**/${name}`);
  return (await git(top, ['diff', ...flags, commit, '--', ...patterns])) ?? '';
}

/** Writes the revision's files to `copy`. Neither the working tree nor the index is touched. */
export async function checkOut(
  { commit, top }: Revision,
  copy: string,
  signal: AbortSignal,
): Promise<void> {
  const options = { cwd: top, env: { GIT_INDEX_FILE: `${copy}.index` }, cancelSignal: signal };
  await execa(
    'git',
    ['-c', 'core.sparseCheckout=false', '-c', 'core.splitIndex=false', 'read-tree', commit],
    options,
  );
  await execa('git', ['checkout-index', '--all', `--prefix=${copy}/`], options);
}

async function git(cwd: string, args: string[]): Promise<string | undefined> {
  // Without this, git may refresh the index as it reads.
  const { exitCode, stdout } = await execa('git', args, {
    cwd,
    reject: false,
    env: { GIT_OPTIONAL_LOCKS: '0' },
  });
  return exitCode === 0 ? stdout : undefined;
}
