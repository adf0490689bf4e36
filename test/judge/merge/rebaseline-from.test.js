import test from 'ava';
import { merge, rebaseline, verify } from '../../../dist/index.js';
import { counterScene, createProject } from '../../support/project.js';
import { config, edited, sceneFiles, spoil, withProject } from './support.js';

const files = { 'samesim.config.json': config, ...sceneFiles('a') };
let merged, shard, firstBaseline;

test.before('real reports are made', (t) =>
  withProject(files, async (nightly) => {
    const cwd = nightly.root;
    [shard] = await Promise.all([
      verify({ cwd, shard: '1/2' }),
      verify({ cwd, platforms: ['left'], reports: 'shards/left' }),
      verify({ cwd, platforms: ['right'], reports: 'shards/right' }),
    ]);
    merged = await merge({ cwd, files: ['shards'], reports: 'merged' });
    t.is(merged.scenes[0].verdict, 'unbaselined');
    await rebaseline({ cwd, from: 'merged/report.json', reason: 'from the night' });
    firstBaseline = nightly.readJson('baselines/a.json');
  }),
);

test.serial('a machine without the platforms stores what others confirmed', async (t) => {
  const laptop = createProject(t, { ...sceneFiles('a'), 'reports/report.json': merged });
  const { exitCode, stdout } = await laptop.run([
    'rebaseline',
    '--from',
    'reports/report.json',
    '--reason',
    'from the night',
  ]);
  t.is(exitCode, 0);
  t.regex(stdout, /Baselines: 1 new/);
  t.deepEqual(laptop.readJson('baselines/a.json'), firstBaseline);
  t.like(firstBaseline, { reason: 'from the night', platforms: ['left', 'node', 'right'] });
  t.is(laptop.readJson('reports/report.json').command, 'merge');
  t.is((await verify({ cwd: laptop.root, platforms: ['node'] })).scenes[0].verdict, 'match');
});

function storeFrom(t, report, options = {}, moreFiles = {}) {
  const project = createProject(t, { ...files, 'night.json': report, ...moreFiles });
  return {
    project,
    storing: rebaseline({ cwd: project.root, from: 'night.json', reason: 'why', ...options }),
  };
}

test.serial('a result that is only changed replaces the baseline', async (t) => {
  const old = edited(firstBaseline, ({ stamps }) => void (stamps[1].entities = 5));
  const { project, storing } = storeFrom(
    t,
    edited(merged, ({ scenes }) => void (scenes[0].baseline = old)),
    {},
    { 'baselines/a.json': old },
  );
  t.like(await storing, { exitCode: 0, baselines: [{ outcome: 'changed' }] });
  t.deepEqual(project.readJson('baselines/a.json'), { ...firstBaseline, reason: 'why' });
  t.is(project.readJson('reports/report.json').command, 'rebaseline');
});

test.serial(
  'a scene is refused unless its runs are all there and agree, whatever verdict the report holds',
  async (t) => {
    const cases = [
      [
        (scene) => spoil(scene.runs.filter(({ platform }) => platform === 'right')),
        1,
        'it is diverged',
      ],
      [
        (scene) => void (scene.runs = scene.runs.filter(({ platform }) => platform !== 'right')),
        3,
        'it is unverified',
      ],
      [(scene) => scene.platforms.push('node@win32-ia32'), 3, 'it is unverified'],
      [
        (scene) => void (scene.missingReports = [{ message: 'lost', next: 'again' }]),
        3,
        'it is unverified',
      ],
      [(scene) => scene.requiredVariations.push('restore'), 3, 'it is unverified'],
      [(scene) => scene.holes.push('joints'), 3, 'it has unfinished code: joints'],
    ];
    for (const [change, exitCode, detail] of cases) {
      const { project, storing } = storeFrom(
        t,
        edited(merged, ({ scenes }) => change(scenes[0])),
      );
      t.like(await storing, { exitCode, baselines: [{ outcome: 'refused', details: [detail] }] });
      t.false(project.exists('baselines'));
      t.regex(project.read('reports/junit.xml'), /The baseline of a was not stored/);
    }
  },
);

test.serial('the guards of rebaseline hold', async (t) => {
  const cases = [
    [merged, { reason: undefined }, {}, /needs a reason/],
    [merged, { reason: undefined, prune: true }, {}, /needs a reason/],
    [
      merged,
      { platforms: ['left'] },
      {},
      /With --from nothing runs, so --platform would do nothing/,
    ],
    [merged, { from: 'gone.json' }, {}, /The report gone\.json does not exist/],
    [
      merged,
      {},
      { 'scenes/a.scene.js': counterScene({ step: 'x++;' }) },
      /other code than the working tree builds now, for a\./,
    ],
    [merged, {}, sceneFiles('b'), /night\.json has no result for b\./],
    [
      merged,
      {},
      { 'samesim.config.json': { ...config, variations: ['jit'] } },
      /without the configured variations jit/,
    ],
    [shard, {}, {}, /is only shard 1\/2/],
    [{ ...merged, command: 'sanity' }, {}, {}, /is a report of "sanity"/],
  ];
  for (const [report, options, moreFiles, message] of cases) {
    const { project, storing } = storeFrom(t, report, options, moreFiles);
    await t.throwsAsync(storing, { name: 'UsageError', message });
    t.false(project.exists('baselines'));
  }
});

test.serial(
  'a platform of the old baseline is left out only when it is dropped by name',
  async (t) => {
    const old = { 'baselines/a.json': { ...firstBaseline, platforms: ['android-arm64', 'node'] } };
    await t.throwsAsync(storeFrom(t, merged, {}, old).storing, {
      message: /agreed by android-arm64 too.*--drop-platform android-arm64/,
    });
    const { project, storing } = storeFrom(
      t,
      merged,
      { dropPlatforms: ['android-arm64', 'right'] },
      old,
    );
    t.is((await storing).exitCode, 0);
    t.deepEqual(project.readJson('baselines/a.json').platforms, ['left', 'node']);
  },
);
