import test from 'ava';
import {
  ageParticles,
  ball,
  behaviour,
  box,
  despawn,
  Draw,
  Fixed,
  fx,
  message,
  Particle,
  Quat,
  Read,
  sparks,
  spawn,
  stage,
  thing,
  v3,
  Vec3,
  World,
} from '../../engine/index.ts';
import { Renderer } from '../../engine/render/renderer.ts';
import { gameOf, reported, simOf, startWith } from './helpers.js';

const placed = { pose: (state) => state, shape: (state) => state.shape };
const Rock = thing('rock', placed);
const Glow = thing('glow', { ...placed, decorative: true });
const FRAME = { dt: 1 / 60, alpha: 0 };

const at = (kind, x, rest) => spawn(kind, { position: v3(x, 0, 0), ...rest });
const always = (...commands) =>
  stage('a', [behaviour('always', { writes: ['spawn', 'despawn'], run: () => ({ commands }) })]);

async function afterOneStep(stages, options) {
  const sim = await simOf(gameOf([Rock, Glow], stages), options);
  await sim.step();
  return reported(sim);
}

test('the pool appends on create, and swaps with the last on destroy', async (t) => {
  const { ids, records } = await afterOneStep([
    startWith(at(Rock, 1), at(Rock, 2), at(Rock, 3)),
    always(despawn(1), at(Rock, 4)),
  ]);
  t.deepEqual(ids, [3, 2, 4]);
  t.deepEqual(
    records,
    [3, 2, 4].map((x) => [x, 0, 0, 0, 0, 0, 1]),
  );
});

test('a decorative entity is never hashed, and still shifts the hash', async (t) => {
  const rocks = [at(Rock, 1), at(Rock, 2)];
  const plain = await afterOneStep([startWith(...rocks)]);
  const lit = await afterOneStep([startWith(at(Glow, 0), ...rocks)]);
  const faded = await afterOneStep([startWith(at(Glow, 0), ...rocks), always(despawn(1))]);
  t.deepEqual([lit.records, lit.skipped], [plain.records, [1]]);
  t.deepEqual(faded.records, plain.records.toReversed());
  t.notDeepEqual(faded.records, plain.records);
});

test('the fixed layout gets all 64 bits', async (t) => {
  const rock = spawn(Rock, { position: { x: Fixed.MAX, y: Fixed.MIN, z: 1n } });
  t.deepEqual((await afterOneStep([startWith(rock)], { layout: 'fixed' })).records, [
    [Fixed.MAX, Fixed.MIN, 1n, 0n, 0n, 0n, Fixed.ONE],
  ]);
});

test('a create or destroy on the render clock throws', async (t) => {
  for (const reachIn of [
    (things) => things.create('glow', { position: Vec3.ZERO }),
    (things) => things.destroy(1),
  ]) {
    const render = behaviour('cheat', { writes: ['draws'], run: () => reachIn(world.things) });
    const world = await World.create(
      gameOf([Rock, Glow], [startWith(at(Rock, 1)), stage('render', [render])]),
    );
    t.throws(() => new Renderer(world).frame(FRAME), { message: /on the render clock/ });
    t.deepEqual([world.pool.ids, world.things.count], [[1], 1]);
  }
});

test('particles die in the fixed step, and trails make no entities', async (t) => {
  const trails = behaviour('trails', {
    on: Particle,
    writes: ['draws'],
    run: ({ id }) => ({ draws: [Draw.trail(id, 0)] }),
  });
  const sim = await simOf(
    gameOf(
      [Particle],
      [
        startWith(...sparks(Vec3.ZERO, 'low')),
        stage('a', [ageParticles]),
        stage('render', [trails]),
      ],
    ),
  );
  const frames = Array.from({ length: 100 }, () => sim.render(FRAME));
  t.true(frames.at(-1)[0].figure.points.length > 10);
  t.deepEqual(sim.render({ dt: 0, alpha: 0 }), frames.at(-1));
  t.deepEqual(reported(sim).skipped, [1, 2, 3]);
  for (let step = 0; step < 17; step++) await sim.step();
  t.deepEqual(reported(sim).skipped, []);
});

test('a frame draws between the last two steps', async (t) => {
  const slide = behaviour('slide', {
    on: Rock,
    writes: ['self'],
    run: () => ({ self: { position: v3(8, 0, 0) } }),
  });
  const draw = behaviour('draw', {
    on: Rock,
    writes: ['draws'],
    run: ({ id }) => ({ draws: [Draw.bar(id, 1, 0)] }),
  });
  const sim = await simOf(
    gameOf([Rock], [startWith(at(Rock, 4)), stage('a', [slide]), stage('render', [draw])]),
  );
  await sim.step();
  t.is(sim.render({ dt: 0, alpha: 0.25 })[0].pose.position.x, 5);
});

test('a spatial query rechecks real bounds, and answers in id order', async (t) => {
  const rod = box(v3(4, 0.1, 0.1));
  const upright = Quat.fromAxisAngle(Vec3.Z, Fixed.asin(Fixed.ONE));
  const things = [
    at(Rock, 0),
    at(Rock, 1),
    at(Rock, 4, { shape: rod }),
    at(Rock, 3, { shape: rod, rotation: upright }),
    at(Glow, 0),
    at(Rock, 1.0001),
    at(Rock, 3, { shape: ball(fx(2)) }),
  ];
  const world = await World.create(
    gameOf([Rock, Glow], [startWith(...things), always(despawn(1))]),
  );
  await world.advance();
  t.deepEqual(world.pool.ids, [7, 2, 3, 4, 5, 6]);
  t.deepEqual(world.space.near(Vec3.ZERO, Fixed.ONE), [2, 3, 7]);
});

test('a query sees what earlier things wrote in this step', async (t) => {
  const takeSeat = behaviour('take-seat', {
    on: Rock,
    reads: { space: Read.space },
    writes: ['self'],
    run: ({ space }) =>
      space.near(Vec3.ZERO, Fixed.ONE).length === 0 ? { self: { position: Vec3.ZERO } } : {},
  });
  const { records } = await afterOneStep([
    startWith(at(Rock, -5), at(Rock, 5)),
    stage('a', [takeSeat]),
  ]);
  t.deepEqual(
    records.map(([x]) => x),
    [0, 5],
  );
});

const Build = message('build');
const build = behaviour('build', {
  reads: { requests: Read.inbox(Build) },
  writes: ['spawn'],
  run: ({ requests }) => ({ commands: requests.map(() => at(Rock, 1)) }),
});
const withUi = (run) =>
  gameOf(
    [Rock],
    [
      stage('a', [build]),
      stage('ui', [behaviour('menu', { writes: ['draws'], emits: [Build], run })]),
    ],
    { readings: (read) => ({ high: Number(read(Read.tier) === 'high') }) },
  );
const menu = withUi(() => ({ draws: [Draw.button(0, 0, 'Build', Build.broadcast(null))] }));

for (const [mode, built, tiers] of [
  ['live', 1, [0, 1, 0]],
  ['offline', 0, [1, 1, 1]],
]) {
  test(`${mode}: clicks, keys and power changes are ${mode === 'live' ? 'taken, and the ui waits for a step' : 'dropped'}`, async (t) => {
    const sim = await simOf(menu, { params: { mode } });
    sim.render(FRAME);
    for (const x of [5, 500]) sim.hostEvent({ type: 'click', x, y: 5 });
    t.is(sim.readings().things, 0);
    await sim.step();
    t.is(sim.readings().things, built);
    const events = [
      { type: 'key', key: 't' },
      { type: 'power', onBattery: false },
      { type: 'power', onBattery: true },
    ];
    t.deepEqual(
      events.map((event) => (sim.hostEvent(event), sim.readings().high)),
      tiers,
    );
  });
}

test('a frame cannot send a message by itself', async (t) => {
  const sim = await simOf(withUi(() => ({ signals: [Build.broadcast(null)] })));
  t.throws(() => sim.render(FRAME), { message: /"menu" emitted a signal on the render clock/ });
});

test("input that is not a list of the game's actions is refused", async (t) => {
  const sim = await simOf({ ...menu, controls: { Space: 'jump' } });
  await sim.step(['jump']);
  t.throws(() => sim.step(['jmup']), { message: /input of step 2 is \["jmup"\].*\(jump\)/ });
  t.throws(() => sim.step({ jump: true }), { message: /is {"jump":true}/ });
});
