// All that needs samesim installed from its pack is here, so that it is packed only once.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { sharePackedInstall } from '../install/packed.js';
import { checkAgentLoop } from '../mcp/agent-loop.js';
import { has } from '../native/support.js';
import { testWith } from '../platforms/support.js';
import { testNeeding } from '../support/needs.js';
import { repository } from '../support/project.js';
import { followPage } from './follow.js';

const { emptyProject, installedProject } = sharePackedInstall(test);

const testWithChromium = testWith('linux', 'chromium');
const TEST_OF_GUIDE = {
  'cpp-engine.md': testNeeding('g++ or clang++', has('g++', 'clang++')),
  'player-desync.md': testWith('linux', 'chromium', 'firefox'),
};

testWithChromium('tutorial.md works as printed', (t) =>
  checkPage(t, 'tutorial.md', emptyProject(t)),
);

for (const guide of readdirSync(join(repository, 'docs/guides'))) {
  const testGuide = TEST_OF_GUIDE[guide] ?? testWithChromium;
  testGuide(`${guide} works as printed`, (t) =>
    checkPage(t, `guides/${guide}`, installedProject(t)),
  );
}

test.serial("the pack's typed API and MCP server work", async (t) => {
  const game = installedProject(t);
  const run = execa({ cwd: game.root, env: { GITHUB_STEP_SUMMARY: undefined } });
  const samesim = (...args) => run('node', ['node_modules/samesim/dist/cli.js', ...args]);
  game.write('package.json', { ...game.readJson('package.json'), type: 'module' });
  await samesim('init');
  await samesim('rebaseline', '--reason', 'first baseline');

  const scene = game.read('scenes/bounce.scene.ts');
  t.deepEqual(JSON.parse((await samesim('init', '--json')).stdout).written, []);
  t.is(game.read('scenes/bounce.scene.ts'), scene);

  game.write(
    'check.ts',
    `import { UsageError, verify, type Verdict } from 'samesim';
    const verdict: Verdict = (await verify({ platforms: ['node'] })).scenes[0].verdict;
    // @ts-expect-error The option is misspelt.
    const error: unknown = await verify({ platform: ['node'] }).catch((thrown: unknown) => thrown);
    console.log(verdict, error instanceof UsageError);`,
  );
  const compiler = join(repository, 'node_modules/typescript/bin/tsc');
  const flags = ['--strict', '--skipDefaultLibCheck', '--module', 'nodenext', '--outDir', 'out'];
  await run('node', [compiler, ...flags, 'check.ts', 'scenes/bounce.scene.ts']);
  t.is((await run('node', ['out/check.js'])).stdout, 'match true');

  await checkAgentLoop(t, game);
});

async function checkPage(t, page, project) {
  const commands = await followPage(readFileSync(join(repository, 'docs', page), 'utf8'), project);
  t.true(commands.some((command) => command.startsWith('npx samesim ')));
}
