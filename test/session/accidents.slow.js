// `npm run soak` runs these at full size.
import { once } from 'node:events';
import { readdirSync, watch } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import test from 'ava';
import { execa, execaSync } from 'execa';
import { testNeeding } from '../support/needs.js';
import { cli, counterScene, createProject, tempFolder } from '../support/project.js';

const isSoak = process.argv.includes('--soak');
const NAMES = ['a', 'b', 'c'];

/** Many stamps make a baseline slow to write, which gives an accident time to strike. */
function writeScenes(project, speed) {
  for (const name of NAMES)
    project.write(
      `scenes/${name}.scene.js`,
      counterScene({ steps: '[...Array(2000).keys()]', step: `x += ${speed};` }),
    );
}

/** A project whose baselines are `old`, and whose scenes would now give `fresh`. */
async function changedProject(t) {
  const project = createProject(t, { 'samesim.config.json': { platforms: ['node'] } });
  const stored = [];
  for (const speed of [2, 1]) {
    writeScenes(project, speed);
    await project.run(['rebaseline', '--reason', 'speed']);
    stored.push(project.read('baselines/a.json'));
  }
  writeScenes(project, 2);
  const [fresh, old] = stored;
  t.not(fresh, old);
  const states = () =>
    NAMES.map(
      (name) =>
        ({ [old]: 'old', [fresh]: 'new' })[project.read(`baselines/${name}.json`)] ?? 'BROKEN',
    );
  return { project, old, states };
}

test.serial(
  'a rebaseline killed at any moment leaves every baseline whole, old or new',
  async (t) => {
    t.timeout(30 * 60_000);
    const { project, old, states } = await changedProject(t);
    const env = { TMPDIR: tempFolder(t) };
    const seen = [];
    let aimedKills = 0;
    for (let round = 0; round < (isSoak ? 100 : 4); round++) {
      for (const name of NAMES) project.write(`baselines/${name}.json`, old);
      const command = project.run(['rebaseline', '--reason', 'speed'], { env });
      // Three kills in four aim at the few milliseconds in which the files are written.
      const watcher = watch(project.path('baselines'));
      const moment =
        round % 4 === 0
          ? delay((round * 37) % 900)
          : new Promise((resolve) => watcher.once('change', resolve)).then(() =>
              delay((round * 7) % 30),
            );
      await Promise.race([moment, command]);
      command.kill('SIGKILL');
      const { signal } = await command;
      if (round % 4 !== 0 && signal === 'SIGKILL') aimedKills++;
      watcher.close();
      seen.push(states().join());
      t.false(states().includes('BROKEN'));
    }
    t.true(aimedKills > 0, 'no command was killed after it had begun to write');
    if (isSoak)
      t.log(
        Object.fromEntries(
          [...new Set(seen)].map((state) => [
            state,
            seen.filter((other) => other === state).length,
          ]),
        ),
      );
    t.is((await project.run(['rebaseline', '--reason', 'speed'])).exitCode, 0);
    t.is((await project.run(['verify'])).exitCode, 0);
  },
);

test.serial('commands at once in one project leave whole files and true verdicts', async (t) => {
  const { project, states } = await changedProject(t);
  const [first, second, { report }] = await Promise.all([
    ...[1, 2].map(() => project.run(['rebaseline', '--reason', 'speed'])),
    project.json(['verify']),
  ]);
  t.deepEqual([first.exitCode, second.exitCode, ...states()], [0, 0, 'new', 'new', 'new']);
  t.deepEqual(
    report.scenes.map(({ name }) => name),
    NAMES,
  );
  for (const { verdict, baseline, runs } of report.scenes)
    t.is(
      verdict,
      baseline.stamps.at(-1).digest === runs[0].stamps.at(-1).digest ? 'match' : 'changed',
    );
  t.is(project.readJson('reports/report.json').scenes.length, 3);
});

const canMount = execaSync('unshare', ['-rm', 'true'], { reject: false }).exitCode === 0;
const testWithMounts = testNeeding('a private mount namespace', canMount);

/** Runs a shell script with mounts of its own, in which `samesim` is the command line. */
function withMounts(project, script) {
  const env = { NODE: process.execPath, CLI: cli, GITHUB_STEP_SUMMARY: undefined };
  return execa(
    'unshare',
    [
      '-rm',
      'sh',
      '-ec',
      `samesim() { "$NODE" "$CLI" "$@" && echo "exit 0" || echo "exit $?"; }; ${script}`,
    ],
    { cwd: project.root, env, all: true },
  );
}

testWithMounts('a full disk loses nothing and passes nothing', async (t) => {
  const { project } = await changedProject(t);
  const { all } = await withMounts(
    project,
    `
    cp -r baselines kept; mount -t tmpfs -o size=$(($(du -sk kept | cut -f1) + 64))k none baselines; cp kept/* baselines
    samesim rebaseline --reason speed; diff -r kept baselines
    mkdir tiny; mount -t tmpfs -o size=4k none tiny; TMPDIR=$PWD/tiny samesim sanity`,
  );
  t.regex(all, /a: refused: .*ENOSPC[^]*exit 3[^]*ENOSPC[^]*exit 3$/);
});

testWithMounts(
  'a read-only project loses nothing, still gives its verdicts, and does not exit 0',
  async (t) => {
    const { project, states } = await changedProject(t);
    const { all } = await withMounts(
      project,
      'mount --bind . .; mount -o remount,bind,ro "$PWD"; cd "$PWD"; samesim rebaseline --reason speed; samesim sanity',
    );
    t.regex(
      all,
      /a: refused: .*EROFS[^]*exit 3[^]*report\.html cannot be written[^]*3 agreed[^]*exit 3$/,
    );
    t.deepEqual(
      [...states(), ...readdirSync(project.path('baselines'))],
      ['old', 'old', 'old', 'a.json', 'b.json', 'c.json'],
    );
  },
);

/** Keeps every core busy until the test ends. It returns once each process spins. */
async function startHogs(t) {
  const spin = "require('node:fs').writeSync(1, 'spinning'); for (;;);";
  const start = () => execa(process.execPath, ['-e', spin], { reject: false });
  const hogs = Array.from({ length: availableParallelism() * 2 }, start);
  t.teardown(() => hogs.forEach((hog) => hog.kill()));
  await Promise.all(hogs.map(({ stdout }) => once(stdout, 'data')));
  return hogs;
}

test.serial('a sound scene on a loaded machine raises no false alarm', async (t) => {
  t.timeout(30 * 60_000);
  const project = createProject(t);
  project.copy('test/faults/scenes', 'scenes');
  const hogs = await startHogs(t);
  const [repeat, platform] = isSoak ? [200, 'chromium'] : [12, 'node'];
  const { exitCode, scene } = await project.json([
    'verify',
    'harmless',
    '--no-baseline',
    '--jobs',
    '8',
    '--repeat',
    String(repeat),
    '--platform',
    platform,
  ]);
  t.like({ exitCode, ...scene }, { exitCode: 0, findings: [] });
  t.is(scene.runs.length, isSoak ? 400 : 12);
  t.true(
    hogs.every(({ exitCode, signalCode }) => exitCode === null && signalCode === null),
    'the load ended early',
  );
});
