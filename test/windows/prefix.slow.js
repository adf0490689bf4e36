import { readdirSync } from 'node:fs';
import { createNativeProject, testWithEveryTarget, testWithGcc } from '../native/support.js';
import { checkAll } from '../platforms/contract.js';
import { openPlatform, processes, until } from '../platforms/support.js';
import { counterScene, createProject } from '../support/project.js';
import { startSshd, testWithSshd } from './sshd.js';

const ODD_WORD = `it's "$HOME" *`;

const config = (platformSettings) => ({ 'samesim.config.json': { platformSettings } });
const living = (mark) => processes().filter(({ command }) => command.includes(mark));

testWithSshd('Node behind a real ssh keeps the contract, with no word about locales', async (t) => {
  const { prefix, home } = await startSshd(t);
  const platform = await openPlatform(t, 'node', { prefix });
  await checkAll(t, platform);
  const { failure } = await platform.run({ step: "console.log('said'); throw new Error('x');" });
  t.is(failure.output, 'said');
  t.deepEqual(readdirSync(home), []);
});

testWithSshd('a program is sent through ssh with its arguments, seed and replay', async (t) => {
  const { prefix, home, stop } = await startSshd(t);
  const project = createNativeProject(
    t,
    {
      top: '#include <string.h>',
      create: 'char input[64];',
      step: 'samesim_input(input, sizeof input); transform.y += strlen(input) + strlen(argv[1]) + scene.seed;',
    },
    { args: [ODD_WORD], seed: 3, replay: 'moves.jsonl' },
    {
      ...config({ box: { kind: 'native', prefix } }),
      'scenes/moves.jsonl': `{"format":1}\n${'"é"\n'.repeat(40)}`,
    },
  );
  const { scene } = await project.json(['sanity', '--platform', 'box']);
  t.is(scene.verdict, 'agreed');
  t.like(scene.runs.at(-1).identity, {
    platform: 'box',
    os: 'linux',
    arch: process.arch,
    details: { behind: 'ssh' },
  });
  t.deepEqual(readdirSync(home), []);

  await stop();
  const { exitCode, all } = await project.run(['sanity', '--platform', 'box']);
  t.is(exitCode, 3);
  t.regex(all, /Connection refused[^]*names a system and asks nothing/);
});

testWithSshd('a program that hangs or fails behind ssh is told, and leaves nothing', async (t) => {
  const { prefix, home } = await startSshd(t);
  const mark = `hung-${process.pid}`;
  const run = (step) =>
    createNativeProject(t, { step }, { args: [mark] }, config({ native: { prefix } })).run([
      'sanity',
      '--timeout',
      '5',
    ]);
  t.regex((await run('if (step == 5) return 7;')).all, /exited with code 7/);
  t.regex((await run('if (step == 5) for (;;);')).all, /hangs: no progress/);
  await until(() => living(mark).length + readdirSync(home).length === 0);
  t.deepEqual([living(mark), readdirSync(home)], [[], []]);
});

testWithGcc('a prefix on this machine starts the program itself, where it is', async (t) => {
  const project = createNativeProject(
    t,
    { step: 'if (getenv("DRIFT") && fopen("sim.c", "r")) transform.y++;' },
    {},
    config({ drifting: { kind: 'native', prefix: ['env', 'DRIFT=1'] } }),
  );
  t.is((await project.json(['sanity', '--platform', 'drifting'])).scene.verdict, 'diverged');
});

testWithGcc('a variation that cannot reach behind a prefix does not pass', async (t) => {
  const project = createNativeProject(t, {}, {}, config({ native: { prefix: ['env'] } }));
  const { exitCode, all } = await project.run(['sanity', '--variation', 'heap']);
  t.is(exitCode, 3);
  t.regex(all, /cannot be loaded into a program behind a prefix/);
});

testWithEveryTarget('native-arm64 refuses a prefix that leads to another CPU', async (t) => {
  const project = createProject(t, config({ 'native-arm64': { prefix: ['env'] } }));
  const { exitCode, all } = await project.run(['doctor', '--platform', 'native-arm64']);
  t.is(exitCode, process.arch === 'arm64' ? 0 : 3, all);
});

testWithGcc("a time-out ends a scene's children", async (t) => {
  const mark = `${process.pid}.5`;
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene({
      top: "import { spawn } from 'node:child_process';",
      step: `if (n === 2) { spawn('sleep', ['${mark}']); for (;;); }`,
    }),
  });
  t.regex((await project.run(['sanity', '--platform', 'node', '--timeout', '3'])).all, /hangs/);
  const left = living(`sleep ${mark}`);
  for (const { pid } of left) process.kill(pid);
  t.deepEqual(left, []);
});

testWithGcc('Ctrl-C does not wait for the children of a prefix', async (t) => {
  const mark = `${process.pid}.25`;
  const prefix = ['sh', '-c', `sleep ${mark}; true`];
  const project = createProject(t, config({ far: { kind: 'node', prefix } }));
  const sleepers = () => living(`sleep ${mark}`).filter(({ command }) => /^sleep/.test(command));
  t.teardown(() => sleepers().forEach(({ pid }) => process.kill(pid)));
  const command = project.run(['doctor', '--platform', 'far'], { timeout: 60_000 });
  await until(() => sleepers().length > 0);
  command.kill('SIGINT');
  t.like(await command, { exitCode: 130, timedOut: false });
});
