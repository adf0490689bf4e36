// Every way in which a merge could pass quietly. The reports are real, and each test plants one fault in a copy.
import { truncateSync } from 'node:fs';
import test from 'ava';
import { merge, rebaseline, sanity, verify } from '../../../dist/index.js';
import { LIMITS } from '../../../harness/contract/limits.ts';
import { counterScene, createProject } from '../../support/project.js';
import {
  config,
  edited,
  here,
  messages,
  movedTo,
  sceneFiles,
  spoil,
  verdicts,
  withProject,
} from './support.js';

let left, right, first, second, sane;

const sources = { 'samesim.config.json': config, ...sceneFiles('a', 'b') };

test.before('real reports are made', (t) =>
  withProject(sources, async ({ root: cwd }) => {
    await rebaseline({ cwd, reason: 'first' });
    left = await verify({ cwd, platforms: ['left'] });
    right = await verify({ cwd, platforms: ['right'] });
    [first, second] = [await verify({ cwd, shard: '1/2' }), await verify({ cwd, shard: '2/2' })];
    sane = await sanity({ cwd, scenes: ['a'] });
    t.deepEqual(
      [left, right, first, second].map(({ exitCode }) => exitCode),
      [0, 0, 0, 0],
    );
  }),
);

function mergeThese(t, reports, options = {}, files = {}) {
  const project = createProject(t, {
    ...Object.fromEntries(reports.map((report, index) => [`in/${index}.json`, report])),
    ...files,
  });
  return merge({ cwd: project.root, files: ['in'], ...options });
}

async function refuses(t, reports, message, options, files) {
  await t.throwsAsync(mergeThese(t, reports, options, files), { name: 'UsageError', message });
}

test('platform sets join, and what one of them was not asked for is no longer said', async (t) => {
  const report = await mergeThese(t, [left, right]);
  t.is(report.exitCode, 0);
  t.like(report.scenes[0], { verdict: 'match', platforms: ['node', 'left', 'right'] });
  t.deepEqual(report.scenes[0].notRun, []);
  t.deepEqual((await mergeThese(t, [right, left])).scenes, report.scenes);
});

test('the configured platforms are expected, as the reports record them and as the config is now', async (t) => {
  const report = await mergeThese(t, [left]);
  t.is(report.exitCode, 3);
  t.deepEqual(messages(report), [
    'right did not run: the project is configured for it, and none of the reports has it',
  ]);
  t.is((await mergeThese(t, [left], { expect: ['left'] })).exitCode, 0);
  t.regex(
    messages(
      await mergeThese(t, [left, right], {}, { 'samesim.config.json': { platforms: ['jsc'] } }),
    )[0],
    /^jsc did not run/,
  );
});

test('with --expect, Linux cannot cover for a lost Windows report', async (t) => {
  const expect = ['left', 'node@win32-ia32'];
  t.is((await mergeThese(t, [left, movedTo('win32', left)], { expect })).exitCode, 0);
  const report = await mergeThese(t, [left, right], { expect });
  t.is(report.exitCode, 3);
  t.deepEqual(messages(report), [
    'node@win32-ia32 did not run: --expect names it, and none of the reports has it',
  ]);
  t.is(report.scenes[0].findings[0].next, 'npx samesim verify --platform node');
  await refuses(t, [left], /"node@windows-x64", and Node calls no system windows/, {
    expect: ['node@windows-x64'],
  });
  await refuses(t, [left], /calls no architecture amd64/, { expect: ['node@linux-amd64'] });
  await refuses(t, [left], /Give NAME or NAME@OS-ARCH/, { expect: ['node@win32'] });
  await refuses(t, [left], /expect is \[\]/, { expect: [] });
});

test('a shard that is missing on one machine is missed, though others ran its scenes on its platforms', async (t) => {
  const later = (report) =>
    edited(report, (copy) => void (copy.startedAt = '2030-01-01T00:00:00.000Z'));
  const otherNode = edited(later(first), ({ origin }) => void (origin.node = '99.0.0'));
  const cases = [
    [movedTo('win32', first), /shard 2\/2 .* on win32-ia32 is missing/],
    [otherNode, /is missing/],
    [later(first), /has 1 report, and shard 1\/2 has 2/],
  ];
  for (const [extra, message] of cases) {
    const report = await mergeThese(t, [first, second, extra]);
    t.deepEqual(verdicts(report), { a: 'match', b: 'unverified' });
    t.regex(messages(report)[0], message);
  }
  t.deepEqual(verdicts(await mergeThese(t, [left, right, first])), { a: 'match', b: 'unverified' });
});

test('an argument with no report behind it fails the merge', async (t) => {
  for (const absent of ['lost.json', 'lost/*.json', 'other']) {
    const report = await mergeThese(
      t,
      [left, right],
      { files: ['in', absent] },
      { 'other/package.json': {} },
    );
    t.deepEqual([report.exitCode, messages(report)], [3, [`there is no report at ${absent}`]]);
  }
  await refuses(t, [], /There is no report at in\./);
  await refuses(t, [], /merge needs reports/, { files: [] });
});

test('verdicts are judged again: across machines runs diverge, and on one kind of machine they are flaky', async (t) => {
  const spoilt = edited(right, ({ scenes }) => spoil(scenes[0].runs));
  t.is(spoilt.scenes[0].verdict, 'match');
  t.deepEqual(verdicts(await mergeThese(t, [left, movedTo('win32', spoilt)])), {
    a: 'diverged',
    b: 'match',
  });
  t.regex(
    messages(await mergeThese(t, [left, movedTo('aix', spoilt)]))[0],
    /^node@aix-ia32 differs from node@/,
  );
  t.deepEqual(verdicts(await mergeThese(t, [left, spoilt])), { a: 'flaky', b: 'match' });
  t.deepEqual(verdicts(await mergeThese(t, [spoilt], { expect: ['right'] })), {
    a: 'changed',
    b: 'match',
  });
});

test('a platform that one machine lacked is said, and fails unless another ran it and that is all that is expected', async (t) => {
  const lacking = movedTo(
    'win32',
    edited(right, ({ scenes }) => {
      for (const scene of scenes)
        Object.assign(scene, {
          runs: scene.runs.slice(0, 2),
          notRun: [{ platform: 'right', reason: 'not installed' }],
        });
    }),
  );
  const covered = await mergeThese(t, [left, right, lacking]);
  t.is(covered.exitCode, 0);
  t.deepEqual(covered.scenes[0].notRun, [
    { platform: 'right', machine: 'win32-ia32', reason: 'not installed' },
  ]);
  t.deepEqual(messages(await mergeThese(t, [right, lacking], { expect: ['right@win32-ia32'] })), [
    'right@win32-ia32 did not run: not installed',
  ]);
  t.deepEqual(messages(await mergeThese(t, [left, lacking], { expect: ['left'] })), [
    'right did not run: not installed',
  ]);
});

test('a run that crashed on one machine is not covered by another', async (t) => {
  const crashed = edited(
    movedTo('win32', left),
    ({ scenes }) => void (scenes[1].runs[2].failure = { kind: 'crash', message: 'boom' }),
  );
  t.deepEqual(verdicts(await mergeThese(t, [left, right, crashed])), {
    a: 'match',
    b: 'unverified',
  });
});

test('a scene of another kind owes only its own platforms, on every expected machine', async (t) => {
  const withNative = (report) =>
    edited(report, ({ scenes: [scene] }) => {
      Object.assign(scene, { platforms: ['native'], runs: scene.runs.slice(0, 2), notRun: [] });
      for (const run of scene.runs) run.platform = run.identity.platform = 'native';
    });
  const reports = [withNative(left), withNative(right)];
  t.is((await mergeThese(t, reports)).exitCode, 0);
  t.is(
    (await mergeThese(t, reports, { expect: [`node@${here}`, `left@${here}`, 'native'] })).exitCode,
    0,
  );
  t.deepEqual((await mergeThese(t, reports, { expect: ['node@win32-ia32'] })).scenes[0].platforms, [
    'native',
    'native@win32-ia32',
  ]);
});

test('a platform that cannot run one shard is not missed if it ran another', async (t) => {
  const unusable = (isNotForScene, baselinePlatforms) =>
    edited(first, ({ scenes: [scene] }) => {
      scene.runs = scene.runs.filter(({ platform }) => platform !== 'right');
      scene.notRun = [{ platform: 'right', isNotForScene, reason: 'no target' }];
      scene.baseline.platforms = baselinePlatforms;
    });
  const exitCodeOf = async (report) => (await mergeThese(t, [report, second])).exitCode;
  t.is(await exitCodeOf(unusable(true, ['node'])), 0);
  t.is(await exitCodeOf(unusable(undefined, ['node'])), 3);
  t.is(await exitCodeOf(unusable(true, ['node', 'right'])), 3);
});

test('a variation counts if any machine or shard could do it', async (t) => {
  const project = createProject(t, {
    'samesim.config.json': { platforms: ['node'] },
    ...sceneFiles('a'),
    'scenes/b.scene.js': counterScene({ hooks: 'audio() {},' }),
  });
  const run = (shard) =>
    verify({ cwd: project.root, baseline: false, variations: ['sound'], shard });
  const shards = [await run('1/2'), await run('2/2')];
  t.deepEqual(
    shards.map(({ exitCode }) => exitCode),
    [3, 0],
  );
  const unable = edited(shards[1], ({ scenes: [scene] }) => {
    scene.runs = scene.runs.filter(({ variation }) => variation === 'plain');
    scene.notRun.push({ variation: 'sound', reason: 'no platform can' });
  });
  const report = await mergeThese(t, [
    ...shards,
    movedTo('win32', shards[0]),
    movedTo('win32', unable),
  ]);
  t.deepEqual(verdicts(report), { a: 'agreed', b: 'agreed' });
  t.deepEqual(
    report.scenes.map(({ notRun }) => notRun.some(({ variation }) => variation)),
    [true, false],
  );
  t.is((await mergeThese(t, [shards[0], unable])).exitCode, 3);
});

test('orphan baselines fail the merge too', async (t) => {
  t.like(await mergeThese(t, [left, { ...right, orphanBaselines: ['gone'] }]), {
    exitCode: 3,
    orphanBaselines: ['gone'],
  });
});

test('reports that are not parts of one run are refused', async (t) => {
  const cases = [
    [
      ({ scenes }) => void (scenes[1].bundleHash = 'f00'),
      /^in\/0\.json and in\/1\.json differ in the bundle of b: \w+ against f00/,
    ],
    [
      ({ scenes }) => void (scenes[0].baseline.stamps[0].entities = 9),
      /differ in the baseline of a/,
    ],
    [({ scenes }) => void (scenes[0].baseline = null), /differ in the baseline of a/],
    [({ settings }) => void (settings.seed = 5), /differ in the seed: 1 against 5/],
    [({ settings }) => void (settings.repeat = 9), /differ in --repeat: not given against 9/],
    [
      ({ settings }) => void (settings.variations = ['jit']),
      /differ in the variations: none against jit/,
    ],
    [
      ({ settings, scenes }) => [
        (settings.baseline = false),
        scenes.forEach((scene) => delete scene.baseline),
      ],
      /on against off \(--no-baseline\)/,
    ],
    [({ scope, scenes }) => [scope.scenes.pop(), scenes.pop()], /only one was asked for b/],
    [({ scope }) => scope.projectSceneCount++, /number of scenes: 2 against 3/],
    [(report) => void (report.samesim = '0.0.1'), /differ in the version of samesim: .*0\.0\.1/],
  ];
  for (const [change, message] of cases) await refuses(t, [left, edited(right, change)], message);
  await refuses(t, [left, right, sane], /is a report of "sanity"/);
  await refuses(t, [left, right, left], /in\/0\.json and in\/2\.json are one and the same report/);
  await refuses(t, [left, right], /one and the same report/, { files: ['in', 'in/0.json'] });
  await refuses(t, [await mergeThese(t, [left])], /is merged already/);
  await refuses(
    t,
    [left],
    /would replace reports\/report\.json/,
    { files: ['in', 'reports'] },
    { 'reports/report.json': right },
  );
});

test('damaged reports are refused by name', async (t) => {
  const cases = [
    [({ scenes }) => scenes.pop(), /does not hold the scenes that its run was asked for/],
    [
      ({ scenes }) => void (scenes[0].runs[0].stamps = []),
      /scenes\[0\]\.runs\[0\] is .*expected a run with stamps/,
    ],
    [
      ({ scenes }) => void (scenes[0].runs[0].stamps[0].digest = 'xyz'),
      /digest is "xyz": expected 16 hex digits/,
    ],
    [({ scenes }) => delete scenes[0].baseline, /the baseline of a is missing/],
    [({ scenes }) => void (scenes[0].baseline.stamps = []), /the baseline of a: stamps is \[\]/],
    [
      ({ scenes }) =>
        void (scenes[0].runs[0].captures = [{ step: 1, file: 'captures/../../x.png' }]),
      /expected captures\/NAME\.png/,
    ],
    [(report) => delete report.origin, /origin is missing/],
    [(report) => void (report.format = 2), /has format 2.*Upgrade samesim/],
  ];
  for (const [change, message] of cases) await refuses(t, [edited(left, change)], message);
  await refuses(
    t,
    [{ format: 1, exitCode: 2, error: 'No scene.', scenes: [] }],
    /verified nothing: No scene\./,
  );
  await refuses(t, [''], /in\/0\.json is empty/);
  await refuses(t, [[]], /is not a report/, { files: ['in/0.json'] });

  const project = createProject(t, { 'big.json': left });
  truncateSync(project.path('big.json'), LIMITS.reportBytes + 1);
  await t.throwsAsync(merge({ cwd: project.root, files: ['big.json'] }), {
    message: /has 257 MiB, and a report may have 256 MiB/,
  });
});

test('a report that PowerShell saved as UTF-16 is read', async (t) => {
  t.is(
    (await mergeThese(t, [left, Buffer.from(`\ufeff${JSON.stringify(right)}\r\n`, 'utf16le')]))
      .exitCode,
    0,
  );
});

test('a merge of only some scenes says so', async (t) => {
  const project = createProject(t, {
    'a.json': edited(left, ({ scope, scenes }) => [scope.scenes.pop(), scenes.pop()]),
  });
  t.regex(
    (await project.run(['merge', 'a.json', '--expect', 'left'])).stdout,
    /Only 1 of the project's 2 scenes was asked for/,
  );
});
