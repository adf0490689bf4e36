import { counterScene } from '../support/project.js';
import {
  counterProgram,
  createNativeProject,
  nativeScene,
  notRunOn,
  platformsOf,
  testWithEveryTarget,
  testWithGcc,
} from './support.js';

testWithEveryTarget(
  'in a mixed project each scene runs where it can, and says where it cannot',
  async (t) => {
    const project = createNativeProject(
      t,
      {},
      { targets: ['native', 'native-arm64'] },
      { 'scenes/script.scene.js': counterScene() },
    );
    const {
      exitCode,
      report: {
        scenes: [script, sim],
      },
    } = await project.json(['verify', '--no-baseline', '--platform', 'node,native-arm64']);
    t.is(exitCode, 0);
    t.deepEqual(
      [platformsOf(script), platformsOf(sim)],
      [
        ['node', 'node'],
        ['native', 'native', 'native-arm64'],
      ],
    );
    t.is(notRunOn(script, 'native-arm64').reason, 'it runs only native scenes');
    t.is(notRunOn(sim, 'node').reason, 'the scene has no emscripten or wasm32 target');

    for (const [name, platform] of [
      ['script', 'native'],
      ['sim', 'chromium'],
      ['sim', 'node'],
    ]) {
      const { exitCode: named, scene } = await project.json([
        'verify',
        name,
        '--no-baseline',
        '--platform',
        platform,
      ]);
      t.is(named, 3);
      t.regex(
        scene.findings[0].message,
        new RegExp(
          `^${platform} did not run: (it runs only native|the scene has no emscripten or wasm32)`,
        ),
      );
    }
  },
);

testWithGcc(
  'sanity builds and runs only the desktop, and the bundle hash is the same for any platforms',
  async (t) => {
    const scene = nativeScene({ targets: ['native', 'wasm32'] }).replace(
      '"clang"',
      '"no-such-compiler"',
    );
    const project = createNativeProject(t, {}, {}, { 'scenes/sim.scene.js': scene });
    const sanity = await project.json(['sanity']);
    t.deepEqual([sanity.exitCode, platformsOf(sanity.scene)], [0, ['native', 'native']]);
    const verify = await project.json(['verify', '--no-baseline', '--platform', 'node']);
    t.deepEqual([verify.exitCode, platformsOf(verify.scene)], [3, ['native', 'native']]);
    t.regex(verify.scene.findings[0].message, /node did not run: the build needs no-such-compiler/);
    t.is(verify.scene.bundleHash, sanity.scene.bundleHash);
  },
);

testWithEveryTarget(
  'jit reaches only a wasm32 build, and a variation that a program cannot do is a gap',
  async (t) => {
    const project = createNativeProject(
      t,
      {},
      { targets: ['native', 'wasm32'] },
      { 'scenes/own.scene.js': nativeScene({ variations: ['sound'] }) },
    );
    const {
      report: {
        scenes: [own, sim],
      },
    } = await project.json(['verify', '--no-baseline', '--platform', 'node', '--variation', 'all']);
    t.deepEqual(
      sim.runs
        .filter(({ platform, variation }) => variation !== 'plain' && platform !== 'native')
        .map(({ platform, variation }) => [platform, variation]),
      [['node', 'jit']],
    );
    t.is(new Set(sim.notRun.flatMap(({ variation }) => variation ?? [])).size, 11);
    t.deepEqual([sim.verdict, own.verdict], ['agreed', 'unverified']);
    t.regex(
      own.findings[0].message,
      /sound did not run: a program does it only if native.variations/,
    );
  },
);

testWithEveryTarget(
  'a baseline holds a native scene to its result and to its platforms',
  async (t) => {
    const project = createNativeProject(
      t,
      {},
      { targets: ['native', 'wasm32'] },
      {
        'samesim.config.json': { platforms: ['node'] },
        'scenes/script.scene.js': counterScene(),
      },
    );
    const rebaseline = (...args) => project.run(['rebaseline', '--reason', 'a test', ...args]);
    t.is((await rebaseline()).exitCode, 0);
    t.deepEqual(project.readJson('baselines/sim.json').platforms, ['native', 'node']);
    t.is((await project.json(['verify', 'sim'])).scene.verdict, 'match');

    project.write('scenes/sim.scene.js', nativeScene());
    project.write('scenes/sim.c', counterProgram({ step: 'transform.y++;' }));
    t.deepEqual((await project.json(['verify'])).report.scenes[1].problems, [
      'changed',
      'unverified',
    ]);
    const refused = await rebaseline();
    t.is(refused.exitCode, 2);
    t.regex(refused.stderr, /agreed by node too, which no longer runs it/);
    t.is((await rebaseline('sim', '--drop-platform', 'node', '--platform', 'native')).exitCode, 0);
    t.deepEqual(project.readJson('baselines/sim.json').platforms, ['native']);
  },
);

testWithEveryTarget(
  'doctor tries the native platforms on a program with a known result',
  async (t) => {
    const project = createNativeProject(t);
    const args = ['doctor', '--platform', 'native,native-arm64'];
    t.deepEqual(
      (await project.json(args)).report.platforms.map(({ works }) => works),
      [true, true, true],
    );
    const { exitCode, report } = await project.json(args, { env: { PATH: project.root } });
    t.is(exitCode, 3);
    t.regex(report.platforms[1].problem, /needs cc, which was not found/);
  },
);

testWithGcc(
  'a scene with only a desktop target passes under the default platforms, and not under ones that the config names',
  async (t) => {
    const project = createNativeProject(t);
    const { exitCode, scene } = await project.json(['verify', '--no-baseline']);
    t.deepEqual(
      [exitCode, scene.notRun.flatMap(({ platform }) => platform ?? [])],
      [0, ['node', 'chromium']],
    );
    t.is((await project.run(['sanity', '--platform', 'node'])).exitCode, 3);
    project.write('samesim.config.json', { platforms: ['chromium'] });
    t.is((await project.run(['verify', '--no-baseline'])).exitCode, 3);
  },
);

testWithEveryTarget(
  'merge does not take the native build for a web build that Node owes',
  async (t) => {
    const project = createNativeProject(t, {}, { targets: ['native', 'wasm32'] });
    await project.run(['verify', '--platform', 'native', '--no-baseline', '--reports', 'part']);
    const merge = (expect) => project.run(['merge', 'part', '--expect', expect]);
    t.like(await merge('native'), { exitCode: 0 });
    const { exitCode, stdout } = await merge('node');
    t.is(exitCode, 3);
    t.regex(stdout, /node did not run/);
  },
);
