import { git } from '../support/git.js';
import { counterScene, createProject } from '../support/project.js';

export const scene = (options) =>
  counterScene({ top: "import { push } from '../rules.js';", step: 'x += push(n);', ...options });

/** From step 7 on, the entity is pushed by `amount`. */
export const rules = (amount) => ({
  'rules.js': `const amount = ${amount};\n\n\n\nexport const push = (n) => (n >= 7 ? amount : 0);\n`,
});

/** A project whose first commit, on `main`, has the tag `start`. */
export async function createRepository(t, files = {}) {
  const project = createProject(t, {
    '.gitignore': 'reports\nnode_modules\n',
    'samesim.config.json': { platforms: ['node'] },
    'scenes/a.scene.js': scene(),
    ...rules(1),
    ...files,
  });
  const run = async (...args) => (await git(project, ...args)).stdout;
  let count = 0;
  /** Gives the new commit's hash. With no files, it changes nothing that a scene reads. */
  const commit = async (changes = { [`notes/${++count}.txt`]: 'note' }, subject = 'Work') => {
    for (const [file, contents] of Object.entries(changes)) project.write(file, contents);
    await run('add', '.');
    await run('commit', '--no-gpg-sign', '--message', subject);
    return run('rev-parse', 'HEAD');
  };
  const merge = async (branch) => {
    await run('merge', '--no-ff', '--no-gpg-sign', '--message', 'Merge', branch);
    return run('rev-parse', 'HEAD');
  };
  await run('init', '--initial-branch', 'main');
  await commit();
  await run('tag', 'start');
  const bisect = (...args) => project.json(['bisect', 'a', '--good', 'start', ...args]);
  return { project, git: run, commit, merge, bisect };
}
