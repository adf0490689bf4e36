// samesim itself on Node for Windows, under Wine.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { counterProgram } from '../native/support.js';
import { processes, until } from '../platforms/support.js';
import { counterScene, createProject, repository, tempFolder } from '../support/project.js';
import { createMachine, onWindows } from './machine.js';
import { MINGW, testWithWine } from './support.js';

const ON_NODE = { 'samesim.config.json': { platforms: ['node'] } };
const REBASELINE = ['rebaseline', '--reason', 'first', '--platform', 'node'];

const teardowns = [];
let starting;
const machine = () => (starting ??= createMachine({ teardown: (undo) => teardowns.push(undo) }));
test.after.always(() => teardowns.forEach((undo) => undo()));

const projectOn = async (t, files) => (await machine()).createProject(t, { ...ON_NODE, ...files });
const living = (mark) => processes().filter(({ command }) => command.includes(mark));

function endLeftovers(t, mark) {
  t.teardown(() => living(mark).forEach(({ pid }) => process.kill(pid, 'SIGKILL')));
}

testWithWine('init, rebaseline, verify and merge give what they give on Linux', async (t) => {
  const windows = (await machine()).createProject(t, {});
  const linux = createProject(t, { 'package.json': { type: 'module' } });
  t.is((await windows.windows('init')).exitCode, 0);
  await linux.run(['init']);
  linux.write('node_modules/.keep', '');
  await execa('ln', ['-s', repository, linux.path('node_modules/samesim')]);
  for (const project of [windows, linux]) {
    project.write('samesim.config.json', { platforms: ['node'] });
    project.write('scenes/deep/é b.scene.js', counterScene({ step: 'x += Math.sqrt(n);' }));
  }

  const rebaselined = await windows.windows(...REBASELINE);
  t.is(rebaselined.exitCode, 0, rebaselined.all);
  await linux.run(REBASELINE);
  const files = readdirSync(linux.path('baselines'), { recursive: true }).filter((file) =>
    file.endsWith('.json'),
  );
  t.is(files.length, 2);
  for (const file of files)
    t.is(windows.read(`baselines/${file}`), linux.read(`baselines/${file}`));

  const verified = await windows.windows('verify', '--platform', 'node-win64');
  t.regex(verified.all, /node: Node [\d.]+ under Wine, win32 x64[^]*2 scenes: 2 match/);
  await linux.run(['verify']);
  windows.write('shards/windows.json', windows.read('reports/report.json'));
  windows.write('shards/linux.json', linux.read('reports/report.json'));
  const merged = await windows.windows(
    'merge',
    'shards\\*.json',
    '--expect',
    'node@win32-x64,node@linux-x64',
  );
  t.is(merged.exitCode, 0, merged.all);
  t.deepEqual(readdirSync(windows.temp), []);
});

testWithWine(
  'the next command can be pasted into cmd.exe, and explain names the line',
  async (t) => {
    const name = "it's a & b";
    const project = await projectOn(t, {
      [`scenes/${name}.scene.js`]: counterScene({ step: 'if (n === 7) x += Math.random();' }),
    });
    const { stdout } = await project.windows('sanity', '--platform', 'node-win64');
    const [, next] = /next: (npx samesim explain .*)/.exec(stdout);
    const pasted = await (await machine()).run(project.root, ['cmd'], `${next}\r\n`);
    t.regex(pasted.all, /Math\.random[^]*scenes\/it's a & b\.scene\.js:6/);
  },
);

testWithWine("a time-out ends the run's grandchildren, and leaves no folder", async (t) => {
  const mark = `hung${process.pid}`;
  endLeftovers(t, mark);
  const project = await projectOn(t, {
    'scenes/a.scene.js': counterScene({
      top: "import { execSync } from 'node:child_process';",
      step: `if (n === 2) execSync('hold ${mark} 200000', { stdio: 'inherit' });`,
    }),
  });
  const running = project.windows('sanity', '--timeout', '10');
  await until(() => living(mark).length >= 2);
  t.true(living(mark).length >= 2);
  const { exitCode, all } = await running;
  t.is(exitCode, 3);
  t.regex(all, /hangs: no progress for 10 s/);
  t.deepEqual([living(mark), readdirSync(project.temp)], [[], []]);
});

testWithWine('a hung run behind a prefix is ended with its children and its folder', async (t) => {
  const project = await projectOn(t, {
    'samesim.config.json': {
      platforms: ['far'],
      platformSettings: { far: { kind: 'node', prefix: ['cmd', '/c'] } },
    },
    'scenes/a.scene.js': counterScene({ step: 'if (globalThis.samesimJob) for (;;);' }),
  });
  const { exitCode, all } = await project.windows('sanity', '--platform', 'far', '--timeout', '5');
  t.is(exitCode, 3);
  t.regex(all, /far: Node [\d.]+ under Wine[^]*hangs: no progress for 5 s/);
  t.deepEqual([living('node.exe --trace-sigint --import'), readdirSync(project.temp)], [[], []]);
});

testWithWine('a folder that cannot be removed is said, and the verdict stands', async (t) => {
  const mark = `held${process.pid}`;
  endLeftovers(t, mark);
  const project = await projectOn(t, {
    'scenes/a.scene.js': counterScene({
      top: "import { spawn } from 'node:child_process';",
      create: `spawn('hold', ['${mark}', '200000'], { detached: true, stdio: 'ignore' }).unref();`,
    }),
  });
  const { exitCode, stdout, stderr } = await project.windows('sanity');
  t.is(exitCode, 0);
  t.regex(stdout, /1 agreed/);
  t.regex(stderr, /samesim left .* behind: EBUSY/);
});

testWithWine('a file that is open elsewhere is waited for, and then named', async (t) => {
  const project = await projectOn(t, { 'scenes/a.scene.js': counterScene() });
  await project.windows(...REBASELINE);
  const before = project.read('baselines/a.json');
  project.write('scenes/a.scene.js', counterScene({ step: 'x++;' }));
  const file = onWindows(project.path('baselines/a.json'));
  endLeftovers(t, file);
  const holding = (await machine()).run(project.root, ['hold', file, '200000']);
  await until(() => project.exists('baselines/a.json.held'));
  t.regex((await project.windows(...REBASELINE)).all, /is as it was\. Close any program that/);
  t.is(project.read('baselines/a.json'), before);

  const rebaselining = project.windows(...REBASELINE);
  await until(() => readdirSync(project.path('baselines')).some((name) => name.endsWith('.tmp')));
  for (const { pid } of living(file)) process.kill(pid, 'SIGKILL');
  await holding;
  t.is((await rebaselining).exitCode, 0);
  t.not(project.read('baselines/a.json'), before);
});

testWithWine('a program runs on native and native-win64 with no Wine of its own', async (t) => {
  const target = { run: ['sim'] };
  const native = { targets: { native: target, win64: target } };
  const project = await projectOn(t, {
    'scenes/sim.scene.js': `export default ${JSON.stringify({ steps: [10], native })}`,
  });
  const source = join(tempFolder(t), 'sim.c');
  writeFileSync(source, counterProgram());
  const kit = join(repository, 'harness/kit');
  await execa(MINGW, ['-I', kit, source, '-o', project.path('scenes/sim.exe')]);
  const { exitCode, all } = await project.windows('sanity', '--platform', 'native-win64');
  t.is(exitCode, 0, all);
  t.regex(all, /native: native code under Wine, win32 x64\nnative-win64: native code under Wine,/);
});

testWithWine('doctor advises winget, and never apt', async (t) => {
  const { all } = await (await projectOn(t)).windows('doctor');
  t.regex(all, /winget install Google\.Chrome/);
  t.regex(all, /winget install Mozilla\.Firefox/);
  t.notRegex(all, /apt-get|sudo/);
});
