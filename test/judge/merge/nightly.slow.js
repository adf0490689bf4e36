// The real command line, from shards to a merged verdict.
import { truncateSync } from 'node:fs';
import test from 'ava';
import { merge, rebaseline, verify } from '../../../dist/index.js';
import { createNativeProject, testWithGcc } from '../../native/support.js';
import { counterScene, createProject } from '../../support/project.js';
import { config, here, messages, sceneFiles, verdicts } from './support.js';

const PARTS = ['left', 'right'].flatMap((platform) =>
  [1, 2].map((index) => ({ platform, shard: `${index}/2`, folder: `shards/${platform}-${index}` })),
);

async function runParts(project) {
  for (const { platform, shard, folder } of PARTS)
    await project.run(['verify', '--platform', platform, '--shard', shard, '--reports', folder]);
}

test.serial('two shards over two platform sets give the verdicts of one run', async (t) => {
  const project = createProject(t, {
    'samesim.config.json': config,
    ...sceneFiles('moved', 'sound'),
  });
  await rebaseline({ cwd: project.root, reason: 'first' });
  project.write('scenes/moved.scene.js', counterScene({ step: 'if (n === 20) x++;' }));
  project.write('scenes/dice.scene.js', counterScene({ step: 'if (n === 7) x += Math.random();' }));
  project.write('scenes/new.scene.js', counterScene());
  const whole = await verify({ cwd: project.root });
  await runParts(project);

  const { exitCode, report } = await project.json(['merge', 'shards', '--reports', 'merged']);
  t.deepEqual(verdicts(report), {
    dice: 'flaky',
    moved: 'changed',
    new: 'unbaselined',
    sound: 'match',
  });
  t.deepEqual(verdicts(report), verdicts(whole));
  t.deepEqual(
    report.scenes.map(({ divergence }) => divergence?.step),
    whole.scenes.map(({ divergence }) => divergence?.step),
  );
  t.is(exitCode, 1);
  t.deepEqual(project.readJson('merged/report.json'), report);
});

test.serial(
  'dropping any one report makes merge exit 3, in a folder that has only the reports',
  async (t) => {
    const project = createProject(t, { 'samesim.config.json': config, ...sceneFiles('a', 'b') });
    await rebaseline({ cwd: project.root, reason: 'first' });
    await runParts(project);
    const files = PARTS.map(({ folder }) => `${folder}/report.json`);
    const elsewhere = createProject(
      t,
      Object.fromEntries(files.map((file) => [file, project.read(file)])),
    );

    const all = await elsewhere.run(['merge', '.']);
    t.is(all.exitCode, 0);
    t.regex(all.stdout, /2 scenes: 2 match \(12 runs, from 4 reports\)/);
    for (const [index, { platform, shard }] of PARTS.entries()) {
      const report = await merge({ cwd: elsewhere.root, files: files.toSpliced(index, 1) });
      t.is(report.exitCode, 3);
      t.deepEqual(
        verdicts(report),
        shard === '1/2' ? { a: 'unverified', b: 'match' } : { a: 'match', b: 'unverified' },
      );
      t.true(
        messages(report).includes(
          `the report of shard ${shard} of node,${platform} on ${here} is missing`,
        ),
      );
    }

    // The merged report of a moment ago lies in the folder too, and must not stand in.
    await merge({ cwd: elsewhere.root, files: ['shards/*'] });
    elsewhere.remove(PARTS[3].folder);
    const lost = await elsewhere.run(['merge', '.']);
    t.is(lost.exitCode, 3);
    t.regex(lost.stdout, /next: npx samesim verify --shard 2\/2 --platform node,right/);

    truncateSync(elsewhere.path(files[0]), 900);
    const cut = await elsewhere.run(['merge', 'shards/**/report.json']);
    t.is(cut.exitCode, 2);
    t.regex(cut.stderr, /shards\/left-1\/report\.json is cut short/);
  },
);

test.serial('a spare shard does not fail its job, and does not pass for a check', async (t) => {
  const project = createProject(t, {
    'samesim.config.json': { platforms: ['node'] },
    ...sceneFiles('a'),
  });
  const spare = await project.run([
    'verify',
    '--no-baseline',
    '--shard',
    '2/2',
    '--reports',
    'two',
  ]);
  t.is(spare.exitCode, 0);
  t.is(spare.stdout, 'Shard 2/2 has no scenes, so it checked nothing. merge judges the whole run.');
  t.regex(project.read('two/junit.xml'), /tests="0"/);
  t.regex(project.read('two/summary.md'), /^## samesim verify: Nothing was checked/);
  await verify({ cwd: project.root, baseline: false, shard: '1/2', reports: 'one' });

  const exitCodeOf = async (...files) => (await merge({ cwd: project.root, files })).exitCode;
  t.deepEqual(
    [await exitCodeOf('one', 'two'), await exitCodeOf('one'), await exitCodeOf('two')],
    [0, 3, 3],
  );
  await t.throwsAsync(verify({ cwd: project.root, shard: '2/2', platforms: ['chromuim'] }), {
    message: /Unknown platform "chromuim"/,
  });
  await t.throwsAsync(verify({ cwd: project.root, reports: 'baselines' }), {
    message: /where the baselines are/,
  });
});

testWithGcc('a native scene merges, and its result is stored', async (t) => {
  const project = createNativeProject(
    t,
    {},
    {},
    { 'samesim.config.json': { platforms: ['node'] }, ...sceneFiles('a') },
  );
  const cwd = project.root;
  await verify({ cwd, reports: 'part' });
  const merged = await merge({ cwd, files: ['part'], expect: [`node@${here}`] });
  t.deepEqual(verdicts(merged), { a: 'unbaselined', sim: 'unbaselined' });
  t.deepEqual(merged.scenes[1].platforms, ['native', `native@${here}`]);

  t.is((await rebaseline({ cwd, from: 'reports/report.json', reason: 'first' })).exitCode, 0);
  t.deepEqual(project.readJson('baselines/sim.json').platforms, ['native']);
});
