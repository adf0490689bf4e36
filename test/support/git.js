import { execa } from 'execa';

export function git(project, ...args) {
  return execa('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], {
    cwd: project.root,
  });
}

/** Commits all of the project, in a repository that it makes if there is none. */
export async function commitAll(project) {
  await git(project, 'init');
  await git(project, 'add', '.');
  await git(project, 'commit', '--no-gpg-sign', '--message', 'Save');
}
