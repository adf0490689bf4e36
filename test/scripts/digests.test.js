import { join } from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { counterScene, createProject, repository } from '../support/project.js';

test('the digests script prints a line a run and a count, and fails on the run that differs', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene({ hooks: 'render() {}, audio() { x++; },' }),
  });
  await project.run(['rebaseline', '--reason', 'first', '--platform', 'node']);
  const { exitCode, stdout } = await execa(
    process.execPath,
    [join(repository, 'scripts/digests.js')],
    { cwd: project.root, reject: false, env: { GITHUB_STEP_SUMMARY: undefined } },
  );
  t.is(exitCode, 1);
  t.regex(stdout, /^a +node +half-rate +[0-9a-f]{16} +ok$/m);
  t.regex(stdout, /^a +chromium +capture +[0-9a-f]{16} +ok$/m);
  t.regex(stdout, /^a +node +sound +[0-9a-f]{16} +DIFFERS$/m);
  t.regex(stdout, /\n6 of 8 runs match the baselines$/);
});
