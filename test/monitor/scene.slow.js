import { truncateSync } from 'node:fs';
import test from 'ava';
import { decodeState } from '../../harness/explain/state/decode.ts';
import { parseDump } from '../../harness/project/dump.ts';
import { createProject } from '../support/project.js';
import { duelScene, inputAt, playDuel } from './support.js';

const SCENE = 'scenes/duel.scene.js';
const ON_NODE = ['--scene', 'duel', '--platform', 'node'];
const WITH_MONITOR = {
  top: `import { createMonitor } from 'samesim/monitor';
const monitor = createMonitor({ ignore: ['**.sprite'] });`,
  step: 'monitor.step(input, game.world);',
};
const duel = (t, files) =>
  createProject(t, {
    [SCENE]: duelScene(),
    a: playDuel(),
    b: playDuel({ hasWindow: true }),
    ...files,
  });
const outcomes = ({ replays }) =>
  replays.map(({ platform, dump, agrees }) => `${platform} ${dump} ${agrees}`);

for (const builder of ['esbuild', 'vite']) {
  test.serial(
    `each player agrees with one platform, and explain names the line: ${builder}`,
    async (t) => {
      // The game calls its monitor in the scene too, and tracing must not drown in that.
      const step = 'monitor.step(input, new Float64Array(1e5));';
      const project = duel(t, {
        [SCENE]: duelScene({ ...WITH_MONITOR, before: step }),
        'samesim.config.json': { builder },
      });
      project.linkPackages();
      const { exitCode, report } = await project.json(['diff', 'a', 'b', '--scene', 'duel']);
      t.is(exitCode, 1);
      t.deepEqual(outcomes(report), [
        'node a true',
        'node b false',
        'chromium a false',
        'chromium b true',
      ]);
      t.like(report.replays[1].divergence, {
        step: 30,
        path: 'players[0].hp',
        values: ['90', '89'],
      });
      t.like(report.explanation.scenes[0].divergence, {
        step: 30,
        path: 'players[0].hp',
        origin: { site: `${SCENE}:1`, expression: 'typeof window' },
      });
      t.is(report.next, 'npx samesim verify duel --replay b --platform node,chromium');
    },
  );
}

test.serial('a fault that no platform here has: who is off, and what to try', async (t) => {
  const project = duel(t, { a: playDuel({ keep: 0 }) });
  const { exitCode, stdout } = await project.run(['diff', 'a', 'b', ...ON_NODE]);
  t.is(exitCode, 1);
  t.regex(stdout, /the replay on node agrees with a through step 30/);
  t.regex(
    stdout,
    /the replay on node differs from b at step 30\n\s+players\[0\]\.hp: 90 against 89/,
  );
  t.regex(stdout, /next: npx samesim explain duel --replay b --platform node --variation all/);
});

test.serial('inputs that differ clear the sim if each game replays', async (t) => {
  const project = duel(t, { b: playDuel({ input: (step) => inputAt(step + 1) }) });
  const { exitCode, report } = await project.json(['diff', 'a', 'b', ...ON_NODE]);
  t.is(exitCode, 1);
  t.deepEqual(outcomes(report), ['node a true', 'node b true']);
  t.is(report.explanation, undefined);
});

test.serial('dumps that agree pass only if the replay was made, and agrees too', async (t) => {
  const project = duel(t, { b: playDuel({ steps: 45 }) });
  const run = (...flags) => project.json(['diff', 'a', 'b', ...ON_NODE, ...flags]);
  t.like(await run(), { exitCode: 0, report: { replays: [{ lastStep: 40 }, { lastStep: 45 }] } });

  project.write('samesim.config.json', { platformSettings: { chromium: { path: 'no/browser' } } });
  const missing = await run('--platform', 'chromium');
  t.is(missing.exitCode, 3);
  t.is(outcomes(missing.report).at(-1), 'chromium b undefined');

  project.write(SCENE, duelScene({ step: 'if (game.world.tick === 43) game.world.tick++;' }));
  t.like(await run(), {
    exitCode: 1,
    report: { replays: [{ agrees: true }, { divergence: { step: 43, path: 'tick' } }] },
  });

  project.write(SCENE, duelScene({ step: "if (input.bob.fire) throw new Error('no gun');" }));
  const crashed = await run();
  t.is(crashed.exitCode, 3);
  t.regex(crashed.report.replays[0].failure, /no gun/);
});

test.serial('a scene whose checksums cannot be those of the dumps is refused', async (t) => {
  for (const [source, message] of [
    [duelScene({ hooks: 'readings: () => ({ tick: game.world.tick })' }), /has no state\(\)/],
    [
      duelScene({ keys: "ignore: ['tick']," }),
      /ignores "tick" and the dumps ignore "\*\*\.sprite"/,
    ],
  ]) {
    const { exitCode, stderr } = await duel(t, { [SCENE]: source }).run([
      'diff',
      'a',
      'b',
      ...ON_NODE,
    ]);
    t.is(exitCode, 2);
    t.regex(stderr, message);
  }
});

test.serial('--replay plays a dump with its seed, to its own end', async (t) => {
  const project = duel(t, {
    long: playDuel({ steps: 600, seed: '9' }),
    none: playDuel({ steps: 0 }),
  });
  const play = async (...flags) => {
    const { exitCode, scene, all } = await project.json(['sanity', ...flags]);
    t.is(exitCode, 0, all);
    return scene.runs[0].stamps.map(({ step, state }) => [step, state]);
  };
  const stampsOf = (text, steps) =>
    steps.map((step) => [step, parseDump(text, '').checksums[step - 1]]);
  t.deepEqual(await play('--replay', 'a'), stampsOf(playDuel(), [10, 40]));
  t.deepEqual(await play('--replay', 'long'), stampsOf(project.read('long'), [10, 500, 600]));
  t.deepEqual(
    await play('--replay', 'a', '--scene-seed', '3'),
    stampsOf(playDuel({ seed: 3 }), [10, 40]),
  );
  t.regex((await project.run(['sanity', '--replay', 'none'])).stderr, /none has no step to play/);

  project.write(SCENE, duelScene({ keys: "replay: '../long'," }));
  t.deepEqual(await play(), stampsOf(project.read('long'), [10, 500]));
  project.write(SCENE, duelScene({ keys: "replay: '../a'," }));
  t.regex(
    (await project.run(['sanity'])).stderr,
    /a ends at step 40, and the scene's last stamp is step 500/,
  );
});

test.serial('a native scene takes no dump', async (t) => {
  const native = "{ sources: ['.'], targets: { native: { run: ['./game', '{seed}'] } } }";
  const project = duel(t, { [SCENE]: `export default { steps: [1], native: ${native} };` });
  const { exitCode, stderr } = await project.run(['sanity', '--replay', 'a']);
  t.is(exitCode, 2);
  t.regex(stderr, /is a native scene/);
});

test.serial('a file of nothing but line ends is refused before it is decoded', async (t) => {
  for (const end of ['\r', '\n']) {
    const project = duel(t, { b: playDuel() + end.repeat(12e6) });
    const { exitCode, stderr } = await project.run(['diff', 'a', 'b']);
    t.is(exitCode, 2);
    t.regex(stderr, /b has more lines than the limit/);
  }
});

test.serial('a forged Set that would take minutes to compare is refused', (t) => {
  const bytes = Buffer.alloc(6e6, 1);
  bytes.set([8, 19, 255, 255, 255, 0]);
  t.throws(() => decodeState(bytes), { message: /repeats its keys/ });
});

test.serial('a file past the limit is refused unread', async (t) => {
  const project = duel(t);
  truncateSync(project.path('b'), 2 ** 31);
  const { exitCode, stderr } = await project.run(['diff', 'a', 'b']);
  t.is(exitCode, 2);
  t.regex(stderr, /b has 2048 MiB, and the limit is 256 MiB/);
});

for (const [builder, platforms] of [
  ['esbuild', 'node,chromium,firefox,jsc'],
  ['vite', 'node,chromium'],
]) {
  test.serial(
    `built by ${builder}, the monitor gives the stamps' digests on ${platforms}`,
    async (t) => {
      const hooks = `state: () => game.world,
readings: () => ({ checksum: BigInt('0x' + (monitor.checksumAt(monitor.steps) ?? 0)), size: monitor.dump().length })`;
      const scene = duelScene({ ...WITH_MONITOR, hooks, keys: 'steps: [10, 40],' });
      const project = duel(t, { [SCENE]: scene, 'samesim.config.json': { builder } });
      project.linkPackages();
      const result = await project.json(['verify', '--no-baseline', '--platform', platforms]);
      t.is(result.exitCode, 0, result.all);
      for (const { state, readings } of result.scene.runs.flatMap(({ stamps }) => stamps))
        t.is(readings.checksum, `${BigInt(`0x${state}`)}n`);
    },
  );
}
