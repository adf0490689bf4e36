// Runs each scene once, in this process. That they agree across platforms and variations is for `samesim verify` to say.
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import test from 'ava';
import { outline, renderCheck } from '../../engine/index.ts';
import { reported, start } from '../engine/helpers.js';

const FOLDER = new URL('../../scenes/', import.meta.url);

/** What a person would look for. `at[N]` holds the readings at step N. */
const EXPECTATIONS = {
  breakout: ({ last }) => last.bricks < 50 && last.ballsLost === 1n,
  commanders: ({ last, skipped }) =>
    last.round >= 3n && last.redWins > 0n && last.blueWins > 0n && skipped.length > 0,
  district: ({ last }) => last.turns > 10n && last.moving > 10 && last.moving < 36,
  downtown: ({ at, last }) =>
    last.fallen > 20 && at.some((now, step) => now.debris < at[step - 1]?.debris),
  fireworks: ({ last }) => last.bursts > 20n && last.stars < 150,
  flocking: ({ at, last }) => at[0].alignment < 0.3 && last.alignment > 0.6,
  hinges: ({ at }) =>
    at.every(({ lowestPlankMetres }) => lowestPlankMetres > 2) &&
    at.some(({ pendulumTipMetres }) => pendulumTipMetres < 4),
  lander: ({ at, last }) =>
    last.landings === 2n &&
    at.some((now, step) => now.toPad > at[step - 1]?.toPad + 5 && now.landings === 1n),
  numerics: ({ last }) => last.saturations >= 2n && last.zeroDivisors === 3n,
  'office-collapse': ({ at, last }) =>
    last.members >= 1000 && at[9].fallen === 0 && last.fallen > 300 && last.debris > at[100].debris,
  pong: ({ last }) => last.left > 0n && last.right > 0n && last.returns > 10n,
  pyramid: ({ at, last }) => at[80].awake === 0 && at[80].displaced === 0 && last.displaced > 30,
  ragdolls: ({ last }) => last.dolls === 5n && last.headKnocks > 5n,
  snake: ({ last }) =>
    last.eaten > 20n && last.crashes > 0n && BigInt(last.things) === last.length + 1n,
  'weapons-range': ({ at, last }) =>
    last.shots === 35n &&
    last.blasts === 3n &&
    last.targetsWhole < at[0].targetsWhole &&
    last.debris > 0,
};

const files = readdirSync(FOLDER, { recursive: true }).filter((file) => file.endsWith('.scene.ts'));
const scenes = await Promise.all(
  files.map(async (file) => {
    const url = new URL(file, FOLDER);
    const { default: scene, game } = await import(url);
    const inputs = scene.replay
      ? readFileSync(new URL(scene.replay, url), 'utf8')
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line))
      : [];
    return { name: basename(file, '.scene.ts'), scene, game, inputs };
  }),
);
const named = (wanted) => scenes.find(({ name }) => name === wanted);

async function run({ scene, inputs }) {
  const sim = await start(scene);
  const at = [sim.readings()];
  let [before, sounds] = [undefined, 0];
  for (let step = 1; step <= scene.steps.at(-1); step++) {
    if (step === scene.steps.at(-1)) before = reported(sim);
    await sim.step(inputs[step]);
    at.push(sim.readings());
    sounds += sim.audio().length;
  }
  return {
    at,
    last: at.at(-1),
    before,
    sounds,
    figures: sim.render({ dt: 0, alpha: 0.5 }),
    ...reported(sim),
  };
}

test('there are 13 input-free scenes and 2 replays, in every layout, with no holes', (t) => {
  t.deepEqual(scenes.map(({ name }) => name).sort(), Object.keys(EXPECTATIONS));
  t.deepEqual(
    scenes
      .filter(({ scene }) => scene.replay)
      .map(({ name }) => name)
      .sort(),
    ['breakout', 'lander'],
  );
  t.deepEqual([...new Set(scenes.map(({ scene }) => scene.layout))].sort(), [
    'f32',
    'f64',
    'fixed',
    'mm',
  ]);
  t.deepEqual(
    scenes.flatMap(({ scene }) => scene.holes),
    [],
  );
});

for (const entry of scenes) {
  test.serial(
    `${entry.name} passes the render check, does what it says, and still moves at its last stamp`,
    async (t) => {
      t.true((await renderCheck(entry.game, entry.scene.seed)) > 2);
      const result = await run(entry);
      t.true(EXPECTATIONS[entry.name](result), Object.entries(result.last).join(' '));
      t.notDeepEqual(result.records, result.before.records);
      t.true(result.sounds > 0 && result.figures.length > 2);
    },
  );
}

test('pong scores, tallies and serves within one step', async (t) => {
  const { scene, game } = named('pong');
  t.deepEqual(
    outline(game.pipeline).order.filter((path) => path.startsWith('rules/')),
    ['rules/score', 'rules/tally', 'rules/serve'],
  );
  const sim = await start(scene);
  for (
    let step = 0;
    step < scene.steps.at(-1) && sim.readings().left + sim.readings().right === 0n;
    step++
  )
    await sim.step();
  t.deepEqual(reported(sim).records[0].slice(0, 2), [0n, 0n]);
});

for (const name of ['breakout', 'lander']) {
  test(`${name} depends on its recording: one dropped key changes where it ends`, async (t) => {
    const entry = named(name);
    const dropped = entry.inputs.findIndex(
      (actions, step) => step > 700 && actions.includes('left'),
    );
    t.notDeepEqual(
      (await run({ ...entry, inputs: entry.inputs.with(dropped, []) })).records,
      (await run(entry)).records,
    );
  });
}
