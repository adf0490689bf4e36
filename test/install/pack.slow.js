import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { checkAgentLoop } from '../mcp/agent-loop.js';
import { repository } from '../support/project.js';
import { copyCheckout, installAndVerify } from './support.js';

test.serial(
  'from npm pack: init, rebaseline and verify work, and so do the typed API and the MCP server',
  async (t) => {
    const checkout = await copyCheckout(t);
    symlinkSync(join(repository, 'node_modules'), join(checkout, 'node_modules'), 'junction');
    const { stdout } = await execa('npm', ['pack', '--silent'], { cwd: checkout });
    const { game, run } = await installAndVerify(t, join(checkout, stdout.split('\n').at(-1)));

    const scene = game.read('scenes/bounce.scene.ts');
    t.deepEqual(JSON.parse((await run('npx', ['samesim', 'init', '--json'])).stdout).written, []);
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
    await run('node', [
      compiler,
      '--strict',
      '--skipDefaultLibCheck',
      '--module',
      'nodenext',
      '--outDir',
      'out',
      'check.ts',
      'scenes/bounce.scene.ts',
    ]);
    t.is((await run('node', ['out/check.js'])).stdout, 'match true');

    await checkAgentLoop(t, game);
  },
);
