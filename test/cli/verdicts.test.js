import test from 'ava';
import { rebaseline, verify } from '../../dist/index.js';
import { counterScene, createProject, runCounter } from '../support/project.js';
import { digestOf } from '../support/reference.js';
import { IS_WINDOWS, listed } from '../support/system.js';
import { onNodeIn } from './support.js';

const IN_BROWSER = "typeof document === 'object'";

/** A project in which each of these scenes has the baseline of `source`. */
async function createBaselined(t, names, source) {
  const project = createProject(t, { 'scenes/first.scene.js': source });
  await rebaseline(onNodeIn(project, { reason: 'first' }));
  for (const name of names)
    project.write(`baselines/${name}.json`, project.read('baselines/first.json'));
  project.remove('scenes/first.scene.js');
  project.remove('baselines/first.json');
  return project;
}

test.serial(
  'a sound scene goes from agreed through unbaselined to match, on Node twice and on Chromium',
  async (t) => {
    const project = createProject(t, {
      'scenes/deep/sound.scene.js': counterScene({ step: "console.log('noise', n);" }),
    });
    const sanity = await project.json(['sanity']);
    t.like(sanity, { exitCode: 0, scene: { name: 'sound', verdict: 'agreed', problems: [] } });
    t.deepEqual(
      sanity.scene.runs.map(({ platform }) => platform),
      ['node', 'node'],
    );
    t.like(await verify(onNodeIn(project)), {
      exitCode: 3,
      scenes: [{ verdict: 'unbaselined' }],
    });
    t.like(await verify(onNodeIn(project, { baseline: false })), {
      exitCode: 0,
      scenes: [{ verdict: 'agreed' }],
    });
    t.false(project.exists('baselines'));

    t.is((await rebaseline({ cwd: project.root, reason: 'first' })).exitCode, 0);
    const { exitCode, report, scene } = await project.json(['verify']);
    t.like({ exitCode, ...scene }, { exitCode: 0, verdict: 'match', problems: [], notRun: [] });
    t.deepEqual(
      scene.runs.map(({ platform, variation, stamps }) => [platform, variation, stamps[1].digest]),
      ['node', 'node', 'chromium'].map((platform) => [
        platform,
        'plain',
        digestOf('f64', [[40, 0, 0, 0, 0, 0, 1]]),
      ]),
    );
    t.like(scene.runs[0].identity, {
      os: process.platform,
      arch: process.arch,
      runtime: `Node ${process.versions.node}`,
    });
    t.regex(scene.runs[2].identity.runtime, /^Chromium \d+\./);
    t.deepEqual(project.readJson('reports/report.json'), report);
    t.deepEqual((await verify(onNodeIn(project))).scenes[0].notRun, [
      { platform: 'chromium', reason: 'the baseline lists it, and it was not asked for' },
    ]);
  },
);

test.serial('each planted fault gets its verdict and first step, and 1 wins over 3', async (t) => {
  const project = createProject(t, {
    'scenes/flaky.scene.js': counterScene({ step: 'if (n === 17) x += Math.random();' }),
    'scenes/flaky-in-browser.scene.js': counterScene({
      step: `if (n === 18 && ${IN_BROWSER}) x += Math.random();`,
    }),
    'scenes/fragile.scene.js': counterScene({
      keys: "variations: ['sound'],",
      hooks: 'audio() { if (n === 20) x++; },',
    }),
    'scenes/diverged.scene.js': counterScene({ step: `if (n === 25 && ${IN_BROWSER}) x++;` }),
    'scenes/heals.scene.js': counterScene({ step: `x = n + (n === 13 && ${IN_BROWSER});` }),
    'scenes/from-the-start.scene.js': counterScene({ create: `x = +(${IN_BROWSER});` }),
    'scenes/throws-in-browser.scene.js': counterScene({
      step: `if (n === 5 && ${IN_BROWSER}) throw new RangeError('no');`,
    }),
  });
  const { exitCode, report } = await project.json(['verify', '--no-baseline']);
  t.is(exitCode, 1);
  t.deepEqual(
    Object.fromEntries(
      report.scenes.map(({ name, problems, divergence }) => [
        name,
        [...problems, divergence?.step],
      ]),
    ),
    {
      diverged: ['diverged', 25],
      flaky: ['flaky', 17],
      'flaky-in-browser': ['flaky', 18],
      fragile: ['fragile', 21],
      'from-the-start': ['diverged', 0],
      heals: ['diverged', 13],
      'throws-in-browser': ['unverified', undefined],
    },
  );
  t.like(report.scenes[0], {
    agreement: [{ label: 'node ×2' }, { label: 'chromium ×2' }],
    findings: [{ next: `npx samesim explain diverged --platform ${listed('node', 'chromium')}` }],
  });
  t.like(report.scenes.at(-1).runs[2].failure, {
    step: 5,
    message: 'at step 5, step() threw RangeError: no',
  });
  t.regex(report.scenes.at(-1).runs[2].failure.stack[0], /scenes\/throws-in-browser\.scene\.js:6:/);
});

test.serial('any change of result, steps or layout is changed', async (t) => {
  const hooks = 'readings: () => ({ hp: 1 }),';
  const edits = {
    value: { step: 'if (n > 20) x++;' },
    'between-stamps': { step: 'x = n + (n === 20);' },
    reading: { hooks: 'readings: () => ({ hp: 2 }),' },
    'fewer-steps': { steps: '[10]' },
    'more-steps': { steps: '[10, 20, 40]' },
    layout: { layout: 'f32' },
  };
  const project = await createBaselined(t, Object.keys(edits), counterScene({ hooks }));
  for (const [name, edit] of Object.entries(edits))
    project.write(`scenes/${name}.scene.js`, counterScene({ hooks, ...edit }));
  const stored = project.read('baselines/value.json');
  const report = await verify(onNodeIn(project));
  t.is(report.exitCode, 1);
  t.deepEqual(
    report.scenes.map(({ verdict }) => verdict),
    Array(6).fill('changed'),
  );
  t.like(report.scenes.at(-1).divergence, { step: 40, after: 10, isBetweenStamps: undefined });
  t.is(project.read('baselines/value.json'), stored);
});

test.serial('mm loosens the baseline and not the comparison of runs', async (t) => {
  const steps = { changed: 'x += 1e-4;', flaky: 'x += 1e-6 * Math.random();', match: 'x += 1e-6;' };
  const project = await createBaselined(t, Object.keys(steps), counterScene({ layout: 'mm' }));
  t.false('trail' in project.readJson('baselines/match.json').stamps[0]);
  for (const [name, step] of Object.entries(steps))
    project.write(`scenes/${name}.scene.js`, counterScene({ layout: 'mm', step }));
  const { scenes } = await verify(onNodeIn(project));
  t.deepEqual(
    scenes.map(({ verdict }) => verdict),
    Object.keys(steps),
  );
});

test.serial('--repeat finds a rare fault and says how rare', async (t) => {
  const scene = counterScene({
    top: runCounter(t),
    create: 'const isRare = runNumber() === 5;',
    step: 'if (isRare && n === 30) x++;',
  });
  const { exitCode, stdout } = await createProject(t, { 'scenes/rare.scene.js': scene }).run([
    'sanity',
    '--repeat',
    '7',
  ]);
  t.is(exitCode, 1);
  t.regex(
    stdout,
    /rare: flaky: 1 of 7 runs differed on node, first at step 30\n {2}same result: .*\n {2}next: npx samesim explain rare/,
  );
});

test.serial('a missing or broken browser is unverified', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene(),
    'scenes/b.scene.js': counterScene(),
  });
  const missing = { env: { SAMESIM_CHROMIUM: project.path('nowhere') } };
  const { exitCode, stdout } = await project.run(['verify', '--no-baseline'], missing);
  t.is(exitCode, 3);
  t.regex(stdout, /a, b: unverified: chromium did not run: Chromium is not at/);
  const broken = await project.json(['verify', 'a', '--no-baseline'], {
    env: { SAMESIM_CHROMIUM: process.execPath },
  });
  t.like(broken, { exitCode: 3, scene: { verdict: 'unverified' } });
  t.regex(broken.scene.notRun[0].reason, /did not start/);
});

test.serial(
  "output has colour only when asked, and users' text cannot drive the terminal",
  async (t) => {
    const project = createProject(t, {
      "scenes/it's $(odd).scene.js": counterScene({
        step: "throw new Error('\\x1b[2J\\n::error::x');",
      }),
    });
    const { all } = await project.run(['sanity']);
    t.false(all.includes('\x1b'));
    t.notRegex(all, /^\s*::/m);
    const name = IS_WINDOWS ? `i"t's "$"(odd)"` : "'it'\\''s $(odd)'";
    t.true(all.includes(`next: npx samesim sanity ${name}`));
    t.true(
      (await project.run(['sanity'], { env: { FORCE_COLOR: '1', NO_COLOR: '' } })).stdout.includes(
        '\x1b[33munverified',
      ),
    );
    t.false(
      (await project.run(['sanity'], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } })).stdout.includes(
        '\x1b',
      ),
    );
  },
);
