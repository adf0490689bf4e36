import test from 'ava';
import { breakWhen, log, trace, watch } from '../../engine/debug.ts';
import {
  behaviour,
  despawn,
  gameScene,
  Read,
  Rng,
  singleton,
  spawn,
  stage,
  thing,
  World,
} from '../../engine/index.ts';
import { advance, gameOf, startWith } from './helpers.js';

const Counter = thing('counter');
const Dice = singleton('dice', 0n);
const count = behaviour('count', {
  on: Counter,
  reads: { step: Read.step },
  writes: ['self'],
  run: ({ self }) => ({ self: { ...self, total: self.total + self.by } }),
});
const roll = behaviour('roll', {
  on: Dice,
  reads: { rng: Read.rng, input: Read.input },
  writes: ['self', 'rng', 'spawn'],
  run: ({ rng }) => {
    const [self, next] = Rng.range(rng, 0n, 100n);
    return { self, rng: next, commands: [spawn(Counter, { total: 0n, by: self })] };
  },
});

const gameWith = (...behaviours) =>
  gameOf(
    [Dice, Counter],
    [
      startWith(spawn(Counter, { total: 0n, by: 1n }), spawn(Counter, { total: 5n, by: 0n })),
      stage('rules', behaviours),
    ],
  );

async function play(game, steps) {
  const records = [];
  const world = await World.create(game, { onProbe: (line) => records.push(JSON.parse(line)) });
  await advance(world, steps);
  return { records, snapshot: world.save() };
}

const at = (step, entity, probe) => ({ step, entity, probe, behaviour: 'rules/count' });

test('log writes what it picks at each visit, and nothing for undefined', async (t) => {
  const probed = log(count, ({ id }, { self }) => (id === 2 ? self.total : undefined));
  t.deepEqual((await play(gameWith(probed), 2)).records, [
    { ...at(1, 2, 'log'), value: '1' },
    { ...at(2, 2, 'log'), value: '2' },
  ]);
});

test('watch writes each change, for each thing and each world by itself', async (t) => {
  const game = gameWith(watch(count, ({ self }) => ({ half: self.total / 2n })));
  const expected = [
    { ...at(1, 2, 'watch'), value: { half: '0' } },
    { ...at(1, 3, 'watch'), value: { half: '2' } },
    { ...at(3, 2, 'watch'), previous: { half: '0' }, value: { half: '1' } },
  ];
  t.deepEqual((await play(game, 4)).records, expected);
  t.deepEqual((await play(game, 4)).records, expected);
});

test('trace writes every visit, and a break only the one that it waits for', async (t) => {
  const probed = breakWhen(trace(count), ({ self }) => self.total === 1n);
  const { records } = await play(gameWith(probed), 2);
  const visit = {
    given: { id: 2, self: { total: '1', by: '1' }, step: '2' },
    result: { self: { total: '2', by: '1' } },
  };
  t.is(records.length, 5);
  t.deepEqual(records.slice(2, 4), [
    { ...at(2, 2, 'trace'), ...visit },
    { ...at(2, 2, 'break'), ...visit },
  ]);
});

test('a probe that writes to what it sees, or throws, leaves the world as it is', async (t) => {
  const meddling = log(roll, (given, result) => {
    given.input.push('left');
    result.commands[0].state.by = 99n;
    result.commands.push(despawn(2));
    result.rng = given.rng;
    throw new Error('no such field');
  });
  const probed = await play(gameWith(meddling, trace(count)), 5);
  t.deepEqual(probed.snapshot, (await play(gameWith(roll, count), 5)).snapshot);
  t.like(probed.records[0], { step: 1, entity: 1, error: 'Error: no such field' });
});

test('each probe is a hole, and so is one that was left out of the pipeline', (t) => {
  const holesOf = (...parts) => gameScene(gameWith(...parts), { steps: [1], layout: 'f64' }).holes;
  t.deepEqual(holesOf(trace(watch(count, () => 0)), roll), [
    'watch probe on rules/count',
    'trace probe on rules/count',
  ]);
  t.deepEqual(holesOf(count), ['a debug probe that is not in the pipeline']);
});
