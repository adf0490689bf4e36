import { readFileSync } from 'node:fs';
import test from 'ava';
import { faultsProject } from '../../faults/project.js';
import { counterScene, createProject, runCounter } from '../../support/project.js';

const ALL = [
  'render',
  'half-rate',
  'sound',
  'capture',
  'noise',
  'jobs',
  'restore',
  'rerun',
  'clock',
  'locale',
  'jit',
  'math',
  'timers',
  'minify',
  'cores',
];
const onNode = ['--platform', 'node', '--no-baseline'];

test.serial(
  'profiling and drawing raise no false alarm under any variation, and each stamp is captured',
  async (t) => {
    const project = faultsProject(t);
    const { exitCode, scene } = await project.json([
      'verify',
      'harmless',
      '--no-baseline',
      '--variation',
      'all',
    ]);
    t.is(exitCode, 0);
    t.deepEqual([...new Set(scene.runs.map(({ variation }) => variation))], ['plain', ...ALL]);
    const { captures, platform } = scene.runs.find(({ variation }) => variation === 'capture');
    t.like(
      { platform, captures },
      { platform: 'chromium', captures: [{ step: 60 }, { step: 120 }] },
    );
    const [first, second] = captures.map(({ file }) =>
      readFileSync(project.path(`reports/${file}`)),
    );
    t.is(first.toString('latin1', 1, 4), 'PNG');
    t.false(first.equals(second));
  },
);

test.serial(
  'the math variation exposes a scene that agrees by luck, and the command in the report repeats it',
  async (t) => {
    const project = faultsProject(t);
    const { exitCode, scene } = await project.json([
      'verify',
      'kept-sin',
      ...onNode,
      '--variation',
      'math',
      '--seed',
      '5',
    ]);
    t.like({ exitCode, ...scene }, { exitCode: 1, verdict: 'fragile' });
    const again = await project.json(
      scene.findings[0].details[0].replace('to repeat it: npx samesim ', '').split(' '),
    );
    t.deepEqual(
      again.scene.runs.map(({ trail }) => trail),
      scene.runs.map(({ trail }) => trail),
    );
    const otherSeed = await project.json(['verify', 'kept-sin', ...onNode, '--variation', 'math']);
    t.not(otherSeed.scene.runs[2].trail, scene.runs[2].trail);
  },
);

test.serial('a variation that cannot apply is never counted as passed', async (t) => {
  const project = createProject(t, {
    'scenes/bare.scene.js': counterScene(),
    'scenes/loud.scene.js': counterScene({ hooks: 'audio() {}, render() {},' }),
    'scenes/promises.scene.js': counterScene({ keys: "variations: ['restore']," }),
  });
  const verdicts = async (...args) => {
    const { exitCode, report } = await project.json(['verify', ...onNode, ...args]);
    return [
      exitCode,
      ...report.scenes.map(({ verdict, notRun }) =>
        [verdict, ...new Set(notRun.flatMap(({ variation }) => variation ?? []))].join(' '),
      ),
    ];
  };
  t.deepEqual(await verdicts('bare', 'loud', '--variation', 'sound'), [
    0,
    'agreed sound',
    'agreed',
  ]);
  t.deepEqual(await verdicts('bare', '--variation', 'sound'), [3, 'unverified sound']);
  t.deepEqual(await verdicts('loud', '--variation', 'capture'), [3, 'unverified capture']);
  t.deepEqual(await verdicts('promises'), [3, 'unverified restore']);
  t.deepEqual(await verdicts('loud'), [0, 'agreed']);
});

test.serial(
  'a variation is not blamed for a rare fault or for a difference between platforms',
  async (t) => {
    const project = createProject(t, {
      'scenes/rare.scene.js': counterScene({
        top: runCounter(t),
        create: 'x = +(runNumber() === 3);',
        hooks: 'audio() {},',
      }),
      'scenes/apart.scene.js': counterScene({
        create: "x = +(typeof document === 'object');",
        hooks: 'render() {},',
      }),
    });
    t.deepEqual(
      (await project.json(['verify', 'rare', ...onNode, '--variation', 'sound'])).scene.problems,
      ['flaky'],
    );
    t.deepEqual(
      (await project.json(['verify', 'apart', '--no-baseline', '--variation', 'capture'])).scene
        .problems,
      ['diverged'],
    );
  },
);

test.serial(
  'the jit variation really keeps the optimising compiler out, and WASM works',
  async (t) => {
    const top = `import { setFlagsFromString } from 'node:v8';
    setFlagsFromString('--allow-natives-syntax');
    const isOptimised = new Function('f', '%PrepareFunctionForOptimization(f); f(1); %OptimizeFunctionOnNextCall(f); f(2); return %ActiveTierIsTurbofan(f);');`;
    const project = createProject(t, {
      'scenes/tier.scene.js': counterScene({
        top,
        create: 'const optimised = +isOptimised((a) => a + 1);',
        hooks: 'readings: () => ({ optimised }),',
      }),
    });
    const { scene } = await project.json(['verify', ...onNode, '--variation', 'jit']);
    t.deepEqual(
      scene.runs.slice(1, 3).map(({ stamps }) => stamps[0].readings.optimised),
      [1, 0],
    );
  },
);

test.serial(
  'a variation that stalls the sim, or sends it astray until it throws, is fragile',
  async (t) => {
    const project = createProject(t, {
      'scenes/stalls.scene.js': counterScene({
        step: 'if (new Date().getFullYear() === 2071) x = 0;',
      }),
      'scenes/throws.scene.js': counterScene({
        step: "if (x > n + 20) throw new Error('out of bounds');",
        hooks: 'audio() { if (n > 4) x++; },',
      }),
    });
    const { report } = await project.json(['verify', ...onNode, '--variation', 'clock,sound']);
    t.deepEqual(
      report.scenes.map(({ problems, divergence }) => [...problems, divergence.step]),
      [
        ['fragile', 1],
        ['fragile', 'unverified', 6],
      ],
    );
    const { scene } = await project.json(['explain', 'throws', ...onNode, '--variation', 'sound']);
    t.like(scene.divergence, { step: 6, cause: { hook: 'audio', step: 5, proven: true } });
  },
);
