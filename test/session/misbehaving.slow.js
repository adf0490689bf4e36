import { readdirSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import test from 'ava';
import { descendants, until } from '../platforms/support.js';
import { listPids, readProcessFile } from '../support/proc.js';
import { counterScene, createProject, tempFolder } from '../support/project.js';

const failuresOf = ({ scenes }) =>
  Object.fromEntries(
    scenes.map(({ name, verdict, runs }) => [
      name,
      { verdict, ...runs.find(({ failure }) => failure)?.failure },
    ]),
  );

test.serial(
  'a scene that throws, exits or never settles is unverified, with its step',
  async (t) => {
    const project = createProject(t, {
      'src/aim.ts':
        'interface Target { x: number }\n\nexport function aim(target: Target): number {\n  return target.x;\n}\n',
      'scenes/throws.scene.ts': counterScene({
        top: "import { aim } from '../src/aim';",
        step: "if (n === 30) { console.log('aiming'); aim(null); }",
      }),
      'scenes/throws-on-load.scene.js': counterScene({ top: "throw new Error('no GPU');" }),
      'scenes/exits.scene.js': counterScene({ step: 'if (n === 12) process.exit(0);' }),
      'scenes/killed.scene.js': counterScene({
        step: "if (n === 12) process.kill(process.pid, 'SIGKILL');",
      }),
      'scenes/waits.scene.js': counterScene({ step: 'if (n === 7) return new Promise(() => {});' }),
      'scenes/rejects.scene.js': counterScene({
        step: "if (n === 40) Promise.reject(new Error('late'));",
      }),
      'scenes/nan.scene.js': counterScene({ step: 'if (n === 9) x = 0 / 0;' }),
    });
    const { exitCode, report } = await project.json(['sanity']);
    t.is(exitCode, 3);
    t.true(
      report.scenes.every(
        ({ verdict, findings }) => verdict === 'unverified' && findings.length === 1,
      ),
    );
    const failures = failuresOf(report);
    t.like(failures, {
      throws: { step: 30, output: 'aiming' },
      exits: { step: 12 },
      waits: { step: 7 },
      rejects: { step: 40 },
      nan: { step: 9, kind: 'rule' },
    });
    t.is(failures.throws.stack[0], 'aim (src/aim.ts:4:17)');
    t.regex(failures['throws-on-load'].message, /loading the scene threw Error: no GPU/);
    t.deepEqual(
      Object.keys(failures).filter((name) => failures[name]?.isAtLoad),
      ['throws-on-load'],
    );
    t.regex(failures.exits.message, /exit with code 0/);
    t.regex(failures.killed.message, /SIGKILL|exited with code/);
  },
);

test.serial('a hang is stopped and placed, on Node and in Chromium', async (t) => {
  const project = createProject(t, {
    'scenes/node.scene.js': counterScene({ step: 'while (n === 5);' }),
    'scenes/browser.scene.js': counterScene({
      step: "while (n === 5 && typeof document === 'object');",
    }),
  });
  const { exitCode, report } = await project.json([
    'verify',
    '--no-baseline',
    '--timeout',
    '3',
    '--jobs',
    '4',
  ]);
  t.is(exitCode, 3);
  const failures = failuresOf(report);
  t.like(failures, { node: { kind: 'hang' }, browser: { kind: 'hang' } });
  if (process.platform !== 'win32') t.regex(failures.node.stack[0], /scenes\/node\.scene\.js:6:/);
});

test.serial('the timeout is on progress, not on the whole run', async (t) => {
  const nap = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);';
  const project = createProject(t, { 'scenes/slow.scene.js': counterScene({ step: nap }) });
  t.like(await project.json(['sanity', '--timeout', '3']), {
    exitCode: 0,
    scene: { verdict: 'agreed' },
  });
});

test.serial('much output does no harm, and endless output is stopped', async (t) => {
  const project = createProject(t, {
    'scenes/chatty.scene.js': counterScene({
      step: "process.stdout.write('{'.repeat(300_000)); console.error('x'.repeat(100_000));",
    }),
    'scenes/endless.scene.js': counterScene({
      step: "const text = 'x'.repeat(1 << 20); for (;;) process.stdout.write(text);",
    }),
  });
  const { report, stdout } = await project.json(['sanity']);
  t.like(failuresOf(report), { chatty: { verdict: 'agreed' }, endless: { verdict: 'unverified' } });
  t.regex(failuresOf(report).endless.message, /printed more than the limit of 256 MiB/);
  t.true(stdout.length < 20_000);
});

test.serial('the environment does not reach a scene', async (t) => {
  const hooks =
    'readings: () => ({ leaks: ["QUALITY", "NODE_OPTIONS", "LANG"].filter((name) => name in process.env).length + new Date(0).getHours(), pid: process.pid }),';
  const project = createProject(t, { 'scenes/env.scene.js': counterScene({ hooks }) });
  const { scene, pid } = await project.json(['sanity'], {
    env: { QUALITY: 'low', NODE_OPTIONS: '--no-warnings', LANG: 'tr_TR.UTF-8', TZ: 'Asia/Tokyo' },
  });
  const readings = scene.runs.map(({ stamps }) => stamps[0].readings);
  t.deepEqual(
    readings.map(({ leaks }) => leaks),
    [0, 0],
  );
  t.is(new Set([pid, ...readings.map((reading) => reading.pid)]).size, 3);
});

/** The processes whose command line or environment mentions `folder`, and all that those started. */
function processesIn(folder) {
  const marked = listPids().filter(
    (pid) =>
      readProcessFile(pid, 'cmdline')?.includes(folder) || readEnvironment(pid)?.includes(folder),
  );
  // The headless shell's own children show neither.
  const children = marked.flatMap((pid) => descendants(Number(pid)).map((child) => `${child.pid}`));
  return [...new Set([...marked, ...children])];
}

/** Another user's process keeps its environment to itself. */
function readEnvironment(pid) {
  try {
    return readProcessFile(pid, 'environ');
  } catch (error) {
    if (error.code === 'EACCES' || error.code === 'EPERM') return undefined;
    throw error;
  }
}

const onLinux = process.platform === 'linux' ? test.serial : test.skip;

onLinux('Ctrl-C leaves no process and no temporary file', async (t) => {
  const project = createProject(t, {
    'scenes/long.scene.js': counterScene({ step: 'while (n === 5);' }),
  });
  const temp = tempFolder(t, 'st-');
  const command = project.run(['verify', '--no-baseline'], { env: { TMPDIR: temp } });
  // The command, esbuild, two runs and some of the browser's processes.
  while (processesIn(temp).length < 7) await delay(50);
  command.kill('SIGINT');
  const { exitCode, stderr } = await command;
  t.is(exitCode, 130);
  t.regex(stderr, /interrupted/);
  for (let tries = 0; tries < 200 && processesIn(temp).length > 0; tries++) await delay(50);
  t.deepEqual(processesIn(temp), []);
  t.deepEqual(readdirSync(temp), []);
});

onLinux('a browser killed mid-run fails that run and no other', async (t) => {
  const marker = tempFolder(t, 'st-');
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene({ step: "while (n === 5 && typeof document === 'object');" }),
    'scenes/b.scene.js': counterScene(),
  });
  const command = project.run(['verify', '--no-baseline', '--json', '--jobs', '1'], {
    env: { TMPDIR: marker },
  });
  const read = (pid, file) => readProcessFile(pid, file) ?? '';
  const hasSpun = (pid) =>
    read(pid, 'cmdline').includes('--type=renderer') &&
    Number(read(pid, 'stat').split(') ')[1]?.split(' ')[11]) > 100;
  await until(() => processesIn(marker).some(hasSpun));
  // A shell script that starts it comes first.
  const browser = processesIn(marker).findLast(
    (pid) =>
      read(pid, 'cmdline').includes('--user-data-dir') && !read(pid, 'cmdline').includes('--type='),
  );
  process.kill(Number(browser), 'SIGKILL');
  const { exitCode, stdout } = await command;
  t.is(exitCode, 3);
  t.like(failuresOf(JSON.parse(stdout)), {
    a: { verdict: 'unverified', message: 'the browser died during the run' },
    b: { verdict: 'agreed' },
  });
});
