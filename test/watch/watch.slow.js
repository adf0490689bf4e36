import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import test from 'ava';
import { watch } from '../../dist/index.js';
import { commitAll } from '../support/git.js';
import { counterScene, createProject, tempFolder } from '../support/project.js';
import { lastX, startWatch } from './support.js';

const CONFIG = { 'samesim.config.json': { platforms: ['node'] } };
const readsX = { steps: '[10]', hooks: 'readings: () => ({ x }),' };
/** Its last x is the default export of `from`. */
const importing = (from, more = {}) =>
  counterScene({ ...readsX, top: `import value from '${from}';`, step: 'x = value;', ...more });
const exporting = (value) => `export default ${value};`;

test.serial('an edit reruns the scenes that it reaches, each in fresh processes', async (t) => {
  const log = tempFolder(t);
  const logging = (name) =>
    `import { writeFileSync } from 'node:fs'; writeFileSync(${JSON.stringify(`${log}/${name}-`)} + process.pid, '');`;
  const runsOf = (name) => readdirSync(log).filter((file) => file.startsWith(name)).length;
  const project = createProject(t, {
    'src/value.js': logging('a') + exporting(1),
    'scenes/a.scene.js': importing('../src/value'),
    'scenes/b.scene.js': counterScene({ top: logging('b'), step: 'x += Math.random();' }),
  });
  const { next, until, stop } = startWatch(t, project, ['sanity']);
  t.like(await next(), { changed: [], ran: ['a', 'b'], verdicts: { a: 'agreed', b: 'flaky' } });

  project.write('README.md', 'No scene reads this.');
  project.write('src/value.js', logging('a') + exporting(2));
  const second = await next();
  t.like(second, { ran: ['a'], report: { exitCode: 1 }, verdicts: { a: 'agreed', b: 'flaky' } });
  t.is(lastX(second), 2);
  t.true(runsOf('a') >= 4);
  t.is(project.readJson('reports/report.json').scenes.length, 2);

  // As editors save: over the file by a rename, or after renaming it away.
  for (const value of [3, 4]) {
    project.write('src/value.js.tmp', exporting(value));
    if (value === 4) renameSync(project.path('src/value.js'), project.path('src/value.js~'));
    renameSync(project.path('src/value.js.tmp'), project.path('src/value.js'));
    t.deepEqual((await until((round) => lastX(round) === value)).ran, ['a']);
  }
  // The last of several quick saves is the one that counts.
  for (const value of [5, 6, 7]) {
    project.write('src/value.js', exporting(value));
    await delay(20);
  }
  await until((round) => lastX(round) === 7);
  project.write('src/value.ts', exporting(8));
  t.deepEqual((await until((round) => lastX(round) === 8)).ran, ['a']);
  t.is(runsOf('b'), 2);
  t.like(await stop(), { exitCode: 130, stderr: '' });
});

test.serial(
  'it survives syntax errors, a missing import, a broken config and a hang',
  async (t) => {
    const project = createProject(t, {
      'lib/value.js': 'export default (',
      'game/scenes/a.scene.js': importing('../../lib/value.js'),
    });
    const cwd = project.path('game');
    const { next, until } = startWatch(t, project, ['sanity', '--timeout', '600'], { cwd });
    t.regex((await next()).error, /does not build: ..\/lib\/value.js:1/);
    project.write('lib/value.js', exporting(1));
    await until((round) => lastX(round) === 1);

    project.write('game/scenes/a.scene.js', importing('../src/deep/later.js'));
    t.regex((await until(({ error }) => error)).error, /Could not resolve/);
    t.false(project.exists('game/reports/report.json'));
    project.write('game/src/deep/later.js', exporting(2));
    await until((round) => lastX(round) === 2);

    project.write('game/samesim.config.json', '{ "repeat": ');
    // A late round for later.js can meet the broken config first.
    const broken = await until(({ changed }) => changed.includes('samesim.config.json'));
    t.like(broken, { changed: ['samesim.config.json'], ran: [] });
    t.regex(broken.error, /samesim.config.json/);
    project.write('game/samesim.config.json', { repeat: 3 });
    t.is((await until(({ report }) => report)).report.scenes[0].runs.length, 3);

    const sign = `${tempFolder(t)}/hangs`;
    project.write(
      'game/src/deep/later.js',
      `import { writeFileSync } from 'node:fs'; writeFileSync(${JSON.stringify(sign)}, ''); for (;;); export default 0;`,
    );
    while (!existsSync(sign)) await delay(50);
    project.write('game/src/deep/later.js', exporting(3));
    // A late round may still show the file from before the hang. The hang itself shows none.
    t.is(lastX(await until((round) => lastX(round) !== 2)), 3);
  },
);

test.serial('scenes and baselines can come, be renamed and go', async (t) => {
  const project = createProject(t, { ...CONFIG, 'scenes/a.scene.js': counterScene() });
  const { next, until } = startWatch(t, project, ['verify']);
  t.deepEqual((await next()).verdicts, { a: 'unbaselined' });
  await project.run(['rebaseline', '--reason', 'first']);
  await until(({ verdicts }) => verdicts.a === 'match');

  project.write('scenes/more/b.scene.js', counterScene());
  t.deepEqual((await until(({ verdicts }) => verdicts.b)).ran, ['b']);
  renameSync(project.path('scenes/a.scene.js'), project.path('scenes/c.scene.js'));
  t.deepEqual((await until(({ verdicts }) => verdicts.c)).report.orphanBaselines, ['a']);
  renameSync(project.path('baselines/a.json'), project.path('baselines/c.json'));
  await until(({ verdicts, ran }) => verdicts.c === 'match' && ran.includes('c'));
  project.remove('scenes/more');
  t.like(await until(({ verdicts }) => !verdicts.b), { ran: [], report: { exitCode: 0 } });

  const stored = project.readJson('baselines/c.json');
  project.write('baselines/c.json', '<<<<<<< ours');
  t.regex((await until(({ error }) => error)).error, /baselines\/c.json/);
  stored.stamps[0].entities = 2;
  project.write('baselines/c.json', stored);
  t.deepEqual((await until(({ report }) => report)).verdicts, { c: 'changed' });
});

test.serial('a folder of baselines outside the project can come and go', async (t) => {
  const project = createProject(t, {
    'game/samesim.config.json': { platforms: ['node'], baselines: '../stored' },
    'game/scenes/a.scene.js': counterScene(),
  });
  const cwd = project.path('game');
  const { next, until } = startWatch(t, project, ['verify'], { cwd });
  t.deepEqual((await next()).verdicts, { a: 'unbaselined' });
  await project.run(['rebaseline', '--reason', 'first'], { cwd });
  await until(({ verdicts }) => verdicts.a === 'match');
  renameSync(project.path('stored'), project.path('elsewhere'));
  await until(({ verdicts }) => verdicts.a === 'unbaselined');
  renameSync(project.path('elsewhere'), project.path('stored'));
  await until(({ verdicts }) => verdicts.a === 'match');
});

test.serial('replays, served files, settings and ignored or outside files count', async (t) => {
  const replay = (value) => `{"format":1}\n${`${value}\n`.repeat(10)}`;
  const project = createProject(t, {
    '.gitignore': 'generated\nreports\n',
    'game/samesim.config.json': { serve: ['../maps'] },
    'game/tsconfig.json': { compilerOptions: { paths: { value: ['./generated/one.js'] } } },
    'game/generated/one.js': exporting(1),
    'lib/dist/two.js': exporting(3),
    'maps/one.txt': 'one',
    'game/scenes/a.scene.js': importing('value'),
    'game/scenes/b.jsonl': replay(1),
    'game/scenes/b.scene.js': counterScene({
      ...readsX,
      keys: "replay: './b.jsonl',",
      step: 'x = input;',
    }),
  });
  await commitAll(project);
  const { next, until } = startWatch(t, project, ['sanity'], { cwd: project.path('game') });
  t.deepEqual((await next()).verdicts, { a: 'agreed', b: 'agreed' });
  project.write('game/scenes/b.jsonl', replay(2));
  t.deepEqual((await until((round) => lastX(round, 'b') === 2)).ran, ['b']);
  project.write('game/generated/one.js', exporting(2));
  t.deepEqual((await until((round) => lastX(round) === 2)).ran, ['a']);
  project.write('game/tsconfig.json', {
    compilerOptions: { paths: { value: ['../lib/dist/two.js'] } },
  });
  t.deepEqual((await until((round) => lastX(round) === 3)).ran, ['a']);

  // A library's own build removes its output first.
  project.remove('lib/dist');
  await until(({ error }) => error);
  project.write('lib/dist/two.js', exporting(4));
  await until((round) => lastX(round) === 4);
  project.write('lib/dist/two.js', exporting(5));
  await until((round) => lastX(round) === 5);
  project.write('maps/two.txt', 'two');
  t.deepEqual((await until(({ changed }) => changed.includes('../maps/two.txt'))).ran, ['a', 'b']);
});

test.serial('with Vite, what its config imports and its .env count too', async (t) => {
  const project = createProject(t, {
    'package.json': { type: 'module' },
    'samesim.config.json': { builder: 'vite' },
    'vite.config.js': "import BASE from './base.js'; export default { define: { BASE } };",
    'base.js': exporting(10),
    'src/value.js': exporting('BASE + Number(import.meta.env.VITE_MORE ?? 0)'),
    'scenes/a.scene.js': importing('../src/value.js'),
  });
  project.linkPackages();
  const { next, until } = startWatch(t, project, ['sanity']);
  t.is(lastX(await next()), 10);
  project.write('base.js', exporting(20));
  await until((round) => lastX(round) === 20);
  project.write('.env', 'VITE_MORE=1');
  await until((round) => lastX(round) === 21);
  project.write('.env', 'VITE_MORE=2');
  await until((round) => lastX(round) === 22);
});

test.serial("a native scene follows its sources, and not its build's own writes", async (t) => {
  const program = (value) =>
    `#include <stdio.h>\nint main(void) { puts("step=1 hash=${value}"); return 0; }\n`;
  const native = {
    sources: ['../src'],
    stamps: 'step=(?<step>\\d+) hash=(?<digest>\\w+)',
    targets: {
      native: {
        build: [
          ['cp', '../version.h', '../src/version.h'],
          ['cc', '../src/main.c', '-o', '{out}/game'],
        ],
        run: ['{out}/game'],
      },
    },
  };
  const project = createProject(t, {
    'version.h': '// 1',
    'src/main.c': program('aa'),
    'scenes/a.scene.js': `export default ${JSON.stringify({ steps: [1], native })};`,
  });
  const digestOf = ({ report }) => report?.scenes[0].runs[0]?.stamps[0].digest;
  const { until } = startWatch(t, project, ['sanity']);
  await until((round) => digestOf(round) === 'aa');
  project.write('src/main.c', `#include "more/new.h"\n${program('bb')}`);
  await until(({ verdicts }) => verdicts.a === 'unverified');
  project.write('src/more/new.h', '');
  await until((round) => digestOf(round) === 'bb');
  const settled = project.read('reports/report.json');
  await delay(1500);
  t.is(project.read('reports/report.json'), settled);
});

test.serial('the browser stays open between checks, and closes at the end', async (t) => {
  const project = createProject(t, {
    'src/value.js': exporting('(globalThis.loads = (globalThis.loads ?? 0) + 1)'),
    'scenes/a.scene.js': importing('../src/value.js'),
  });
  const browsers = () =>
    readFileSync(`/proc/${process.pid}/task/${process.pid}/children`, 'utf8')
      .split(' ')
      .filter((pid) => pid && /chrom/.test(readFileSync(`/proc/${pid}/comm`, 'utf8')));
  const stopping = new AbortController();
  const seen = [];
  const watching = watch({
    command: 'verify',
    cwd: project.root,
    baseline: false,
    signal: stopping.signal,
    onRound({ report }) {
      const [{ verdict, runs }] = report.scenes;
      seen.push({
        verdict,
        x: runs.map(({ stamps }) => stamps[0].readings.x),
        browsers: process.platform === 'linux' ? browsers() : ['one'],
      });
      if (seen.length === 2) stopping.abort(new Error('enough'));
      else project.write('src/value.js', `${project.read('src/value.js')} // saved`);
    },
  });
  await t.throwsAsync(watching, { message: 'enough' });
  t.like(seen[0], { verdict: 'agreed', x: [1, 1, 1], browsers: { length: 1 } });
  t.deepEqual(seen[1], seen[0]);
  if (process.platform === 'linux') t.deepEqual(browsers(), []);
});

test.serial('a call that is wrong from the start does not wait', async (t) => {
  const project = createProject(t, { ...CONFIG, 'scenes/a.scene.js': counterScene() });
  for (const args of [['b'], ['--shard', '1/2'], ['--platform', 'nope']])
    t.is((await project.run(['verify', '--watch', ...args])).exitCode, 2);
  const onRound = ({ error }) => {
    throw new Error(`a round came: ${error}`);
  };
  await t.throwsAsync(watch({ cwd: project.root, baseline: true, onRound }), {
    message: /^sanity takes neither/,
  });
});
