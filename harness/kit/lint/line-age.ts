import { spawnSync } from 'node:child_process';
import { basename, dirname } from 'node:path';

const DAY_SECONDS = 24 * 3600;
const UNCOMMITTED = { days: 0, commits: 0 };

/** How many whole days and how many commits ago a line was committed. `lines` may be an editor's unsaved ones. */
export function ageOfLine(
  path: string,
  lines: readonly string[],
  line: number,
): { days: number; commits: number } | { unknown: string } {
  const file = `./${basename(path)}`;
  const git = (args: string[], input?: string): string | undefined => {
    const { status, stdout } = spawnSync('git', args, {
      cwd: dirname(path),
      // A commit hook sets these from the repository's root, and this runs in the file's folder.
      env: { ...process.env, GIT_DIR: undefined, GIT_INDEX_FILE: undefined },
      encoding: 'utf8',
      input,
    });
    return status === 0 ? stdout.trim() : undefined;
  };
  const isShallow = git(['rev-parse', '--is-shallow-repository']);
  if (isShallow === undefined)
    return { unknown: 'git finds no repository here. Give it a date or a task.' };
  if (git(['cat-file', '-e', `HEAD:${file}`]) === undefined) return UNCOMMITTED;

  const range = `${line},${line}`;
  const blame = git(
    ['blame', '--porcelain', '--no-root', '-w', '-M', '-L', range, '--contents', '-', '--', file],
    `${lines.join('\n')}\n`,
  );
  const [, commit, seconds] = /^([\da-f]+) [^]*?^author-time (\d+)$/m.exec(blame ?? '') ?? [];
  if (commit === undefined)
    return { unknown: '`git blame` fails on this file. Run it to see why.' };
  if (/^0+$/.test(commit)) return UNCOMMITTED;
  // The oldest commit of a shallow clone gets the blame for all that came before it.
  if (isShallow === 'true' && /^boundary$/m.test(blame ?? ''))
    return {
      unknown:
        'the clone is shallow. Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.',
    };
  return {
    days: Math.floor((Date.now() / 1000 - Number(seconds)) / DAY_SECONDS),
    commits: Number(git(['rev-list', '--count', `${commit}..HEAD`])),
  };
}
