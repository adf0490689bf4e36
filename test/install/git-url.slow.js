import { pathToFileURL } from 'node:url';
import test from 'ava';
import { execa } from 'execa';
import { createProject, tempFolder } from '../support/project.js';
import { copyCheckout } from './checkout.js';

// npm builds and packs the clone. What a pack can do is checked in test/docs/pages.slow.js.
test.serial('samesim installs from a git URL, and runs a scene on Node and Chromium', async (t) => {
  t.timeout(20 * 60_000);
  const checkout = tempFolder(t);
  await copyCheckout(checkout);
  const git = (...args) =>
    execa('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], {
      cwd: checkout,
    });
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '--message', 'Snapshot');

  const game = createProject(t, { 'package.json': { private: true } });
  const run = execa({ cwd: game.root, env: { GITHUB_STEP_SUMMARY: undefined } });
  const url = `git+${pathToFileURL(checkout).href}`;
  await run('npm', ['install', '--save-dev', '--prefer-offline', '--no-audit', url]);
  await run('npx', ['samesim', 'init']);
  const { stdout } = await run('npx', ['samesim', 'verify', '--no-baseline']);
  t.regex(stdout, /chromium[^]*1 scene: 1 agreed/);
});
