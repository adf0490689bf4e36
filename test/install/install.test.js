import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import test from 'ava';
import { execa } from 'execa';
import { createProject, repository, tempFolder } from '../support/project.js';

/** A copy of the checkout as git sees it, so that packing does not rebuild the dist/ that other tests are using. */
async function copyCheckout(t) {
  const copy = tempFolder(t);
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: repository });
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(repository, name)))) cpSync(join(repository, file), join(copy, file));
  return copy;
}

async function installAndVerify(t, source) {
  const game = createProject(t, { 'package.json': { name: 'game', private: true, type: 'module' } });
  const run = execa({ cwd: game.root, env: { GITHUB_STEP_SUMMARY: undefined } });
  await run('npm', ['install', '--save-dev', '--prefer-offline', '--no-audit', source]);
  await run('npx', ['samesim', 'init']);
  await run('npx', ['samesim', 'rebaseline', '--reason', 'first baseline']);
  t.regex((await run('npx', ['samesim', 'verify'])).stdout, /chromium[^]*1 scene: 1 match/);
  return { game, run };
}

test.serial('from npm pack: init, rebaseline and verify work, and so does the typed API', async (t) => {
  const checkout = await copyCheckout(t);
  symlinkSync(join(repository, 'node_modules'), join(checkout, 'node_modules'), 'junction');
  const { stdout } = await execa('npm', ['pack', '--silent'], { cwd: checkout });
  const { game, run } = await installAndVerify(t, join(checkout, stdout.split('\n').at(-1)));

  const scene = game.read('scenes/bounce.scene.ts');
  t.deepEqual(JSON.parse((await run('npx', ['samesim', 'init', '--json'])).stdout).written, []);
  t.is(game.read('scenes/bounce.scene.ts'), scene);

  game.write('check.ts', `import { UsageError, verify, type Verdict } from 'samesim';
    const verdict: Verdict = (await verify({ platforms: ['node'] })).scenes[0].verdict;
    // @ts-expect-error The option is misspelt.
    const error: unknown = await verify({ platform: ['node'] }).catch((thrown: unknown) => thrown);
    console.log(verdict, error instanceof UsageError);`);
  const compiler = join(repository, 'node_modules/typescript/bin/tsc');
  await run('node', [compiler, '--strict', '--module', 'nodenext', '--outDir', 'out', 'check.ts', 'scenes/bounce.scene.ts']);
  t.is((await run('node', ['out/check.js'])).stdout, 'match true');
});

test.serial('from a git URL: init, rebaseline and verify work', async (t) => {
  const checkout = await copyCheckout(t);
  const git = (...args) => execa('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], { cwd: checkout });
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '--message', 'Snapshot');
  await installAndVerify(t, `git+${pathToFileURL(checkout).href}`);
});
