// Reads the commits between two revisions. It never writes to the repository.
import { git, type Revision } from '../../explain/revision/git.ts';

export interface Commit extends Revision {
  parents: string[];
  subject: string;
}

const FORMAT = ['--no-show-signature', '--encoding=UTF-8', '--format=%H%x09%P%x09%s'];

/**
 * The commits after `from` up to `to`, oldest first, each a parent of the next. It keeps to first
 * parents where it can. `from` must be an ancestor of `to`.
 */
export async function listLine(from: Revision, to: Revision): Promise<Commit[]> {
  const all = await log(to.top, ['--ancestry-path', `${from.commit}..${to.commit}`]);
  const byHash = new Map(all.map((commit) => [commit.commit, commit]));
  const line: Commit[] = [];
  for (let next = byHash.get(to.commit); next;) {
    line.push(next);
    const parent = next.parents.find((hash) => hash === from.commit || byHash.has(hash));
    next = byHash.get(parent ?? '');
  }
  return line.reverse();
}

/** Gives undefined if they have no history in common, or a shallow clone lacks it. */
export async function findFork(a: Revision, b: Revision): Promise<Commit | undefined> {
  const hash = await git(a.top, ['merge-base', a.commit, b.commit]);
  return hash === undefined ? undefined : readCommit(a.top, hash);
}

export async function readCommit(top: string, hash: string): Promise<Commit | undefined> {
  return (await log(top, ['-1', hash]))[0];
}

/** Enough digits to name one commit among hundreds of thousands. */
export function shortHash(commit: string): string {
  return commit.slice(0, 10);
}

async function log(top: string, range: string[]): Promise<Commit[]> {
  const text = (await git(top, ['log', ...FORMAT, ...range, '--'])) ?? '';
  return [...text.matchAll(/^(\w+)\t([\w ]*)\t([^\n]*)/gm)].map(
    ([, commit = '', parents = '', subject = '']) => ({
      commit,
      label: shortHash(commit),
      top,
      parents: parents.split(' ').filter(Boolean),
      subject,
    }),
  );
}
