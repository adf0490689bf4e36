import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { createProject, repository, tempFolder } from '../support/project.js';

/** A copy of the checkout as git sees it, so that packing does not rebuild the dist/ that other tests are using. */
export async function copyCheckout(t) {
  const copy = tempFolder(t);
  const { stdout } = await execa(
    'git',
    ['ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    { cwd: repository },
  );
  for (const file of stdout
    .split('\0')
    .filter((name) => name && existsSync(join(repository, name))))
    cpSync(join(repository, file), join(copy, file));
  return copy;
}

export async function installAndVerify(t, source) {
  const game = createProject(t, {
    'package.json': { name: 'game', private: true, type: 'module' },
  });
  const run = execa({ cwd: game.root, env: { GITHUB_STEP_SUMMARY: undefined } });
  await run('npm', ['install', '--save-dev', '--prefer-offline', '--no-audit', source]);
  await run('npx', ['samesim', 'init']);
  await run('npx', ['samesim', 'rebaseline', '--reason', 'first baseline']);
  t.regex((await run('npx', ['samesim', 'verify'])).stdout, /chromium[^]*1 scene: 1 match/);
  return { game, run };
}
