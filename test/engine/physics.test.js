import test from 'ava';
import {
  ball,
  behaviour,
  box,
  despawn,
  Draw,
  Fixed,
  fx,
  Read,
  Rng,
  singleton,
  spawn,
  stage,
  thing,
  v3,
  Vec3,
  World,
} from '../../engine/index.ts';
import { cut } from '../../engine/physics/cut.ts';
import {
  Contact,
  Debris,
  fracture,
  Impact,
  physics,
  Push,
  Release,
  Shatter,
} from '../../engine/physics/index.ts';
import { Renderer } from '../../engine/render/renderer.ts';
import { advance, gameOf, startWith, statesOf } from './helpers.js';

const Solid = thing('solid');
const CUBE = box(v3(0.5, 0.5, 0.5));

const cube = (position, rest) => spawn(Solid, null, { shape: CUBE, position, ...rest });
const onFirstStep = (declaration, result) =>
  stage('script', [
    behaviour('once', {
      ...declaration,
      reads: { step: Read.step },
      run: ({ step }) => (step === 1n ? result : {}),
    }),
  ]);
const turnOfTheLoop = () => new Promise(setImmediate);

test('an anchored body waits for Release, and Push adds to its velocity', async (t) => {
  const push = (id) => Push.to(id, { velocity: v3(6, 0, 0) });
  const world = await World.create(
    gameOf(
      [Solid],
      [
        startWith(cube(v3(0, 0, 0), { anchored: true }), cube(v3(0, 0, 5), { anchored: true })),
        onFirstStep(
          { emits: [Push, Release] },
          { signals: [push(1), push(2), Release.to(2, null), push(99)] },
        ),
        physics(),
      ],
    ),
  );
  await advance(world, 30);
  t.deepEqual(world.space.pose(1).position, Vec3.ZERO);
  t.deepEqual(
    [world.space.velocity(2).x, Fixed.round(world.space.pose(2).position.x)],
    [fx(6), fx(3)],
  );
});

test('active bodies come back in id order, not in the order that they woke', async (t) => {
  const world = await World.create(
    gameOf(
      [Solid],
      [
        startWith(...[0, 5, 10].map((x) => cube(v3(x, 0, 0), { anchored: true }))),
        stage('script', [
          behaviour('wake', {
            reads: { step: Read.step },
            emits: [Release],
            run: ({ step }) => ({ signals: [Release.to(4 - Number(step), null)] }),
          }),
        ]),
        physics(),
      ],
    ),
  );
  await advance(world, 2);
  t.deepEqual(world.space.active(), [2, 3]);
});

test('contacts and impacts come back sorted', async (t) => {
  const Heard = singleton('heard', {});
  const listen = behaviour('listen', {
    on: Heard,
    reads: { contacts: Read.overheard(Contact), impacts: Read.overheard(Impact) },
    writes: ['self'],
    run: ({ contacts, impacts }) =>
      contacts.length > 0
        ? { self: [contacts, impacts].map((list) => list.map(({ other }) => other)) }
        : {},
  });
  const floor = spawn(Solid, null, {
    shape: box(v3(20, 1, 20)),
    position: v3(0, -1, 0),
    anchored: true,
  });
  const dropped = (x) =>
    spawn(Solid, null, {
      shape: ball(fx(0.5)),
      position: v3(x, 0.5, 0),
      contacts: true,
      impactsAbove: fx(0.01),
    });
  // Rapier reuses the freed slots last first, so its own order is not id order.
  const world = await World.create(
    gameOf(
      [Heard, Solid],
      [
        startWith(floor, ...[30, 32, 34].map((x) => cube(v3(x, 0, 0)))),
        onFirstStep(
          { writes: ['spawn', 'despawn'] },
          { commands: [...[3, 4, 5].map(despawn), ...[4, -4, 0].map(dropped)] },
        ),
        physics({ emits: [Contact, Impact] }),
        stage('after', [listen]),
      ],
    ),
  );
  await advance(world, 2);
  t.deepEqual(statesOf(world, Heard), [
    [
      [6, 7, 8, 2, 2, 2],
      [6, 7, 8, 2, 2, 2],
    ],
  ]);
});

test('the solver emits only what its stage declares', async (t) => {
  const world = await World.create(
    gameOf(
      [Solid],
      [startWith(cube(Vec3.ZERO), cube(v3(0, 0.9, 0), { contacts: true })), physics()],
    ),
  );
  t.throws(() => world.advance(), { message: /"physics" emitted "contact" without declaring it/ });
});

test('a hinge holds a body at its distance', async (t) => {
  const bob = cube(v3(3, 0, 0), { joints: [{ to: 1, at: Vec3.ZERO, axis: Vec3.Z }] });
  const world = await World.create(
    gameOf([Solid], [startWith(cube(Vec3.ZERO, { anchored: true }), bob), physics()]),
  );
  await advance(world, 60);
  const { position } = world.space.pose(2);
  t.true(position.y < fx(-2.5) && Fixed.abs(Vec3.length(position) - fx(3)) < fx(0.01));
});

test('a cut fills the box exactly', (t) => {
  const pieces = cut({ half: v3(2, 0.25, 1), pieces: 7, rng: Rng.seed(1n) });
  t.is(pieces.length, 7);
  t.is(
    pieces.reduce((sum, { half }) => sum + half.x * half.y * half.z, 0n),
    fx(2) * fx(0.25) * fx(1),
  );
  t.true(
    pieces.every(
      ({ centre, half }) =>
        Fixed.abs(centre.x) + half.x <= fx(2) && Fixed.abs(centre.z) + half.z <= fx(1),
    ),
  );
});

const shatter = (id, material) => Shatter.to(id, { material, burst: Fixed.ZERO });
const BREAKING = gameOf(
  [Solid, Debris],
  [
    startWith(cube(v3(0, 0, 0), { velocity: v3(120, 0, 0) }), cube(v3(0, 0, 9))),
    onFirstStep(
      { emits: [Shatter] },
      { signals: [shatter(2, 'first'), shatter(1, 'second'), shatter(1, 'again')] },
    ),
    physics(),
    fracture(),
    stage('render', [
      behaviour('draw', {
        on: Solid,
        writes: ['draws'],
        run: ({ id }) => ({ draws: [Draw.solid(id, 0)] }),
      }),
    ]),
  ],
);

/** A world at step 1, with two fractures whose jobs end when the test says. */
async function breaking(options) {
  const jobs = [];
  const job = (work) =>
    new Promise((resolve, reject) => jobs.push({ finish: () => resolve(work()), reject }));
  const world = await World.create(BREAKING, { tier: 'low', job, ...options });
  await world.advance();
  return { world, jobs, materials: () => statesOf(world, Debris).map(({ material }) => material) };
}

test('an offline step waits for every fracture, and applies them in request order', async (t) => {
  const { world, jobs, materials } = await breaking();
  const stepped = world.advance();
  jobs[1].finish();
  await turnOfTheLoop();
  t.is(world.step, 1n);
  jobs[0].finish();
  await stepped;
  t.deepEqual(
    [jobs.length, statesOf(world, Solid), materials()],
    [2, [], ['first', 'first', 'second', 'second']],
  );
});

test("a live step applies whatever has finished, so its order is the jobs' own", async (t) => {
  const { world, jobs, materials } = await breaking({ mode: 'live' });
  t.is(world.advance(), undefined);
  for (const job of jobs.toReversed()) {
    job.finish();
    await turnOfTheLoop();
    world.advance();
  }
  t.deepEqual(materials(), ['second', 'second', 'first', 'first']);
});

test('pieces start where the body is, not where it was last drawn', async (t) => {
  const { world, jobs } = await breaking();
  t.is(new Renderer(world).frame({ dt: 0, alpha: 0 })[0].pose.position.x, 0);
  for (const job of jobs) job.finish();
  await world.advance();
  t.deepEqual(
    [5, 6].map((id) => Fixed.round(world.space.pose(id).position.x)),
    [fx(4), fx(4)],
  );
  t.is(world.space.velocity(5).x, fx(120));
});

test('a job that fails stops the run', async (t) => {
  const { world, jobs } = await breaking();
  for (const job of jobs) job.reject(new Error('The worker died.'));
  await t.throwsAsync(world.advance(), { message: 'The worker died.' });
});

test('a save keeps the fractures that are under way', async (t) => {
  const { world, jobs } = await breaking();
  const joiner = await World.create(BREAKING);
  joiner.restore(structuredClone(world.save()));
  for (const job of jobs) job.finish();
  await Promise.all([advance(world, 5), advance(joiner, 5)]);
  t.is(statesOf(joiner, Debris).length, 4);
  t.deepEqual([joiner.pool.save(), joiner.things.save()], [world.pool.save(), world.things.save()]);
});

test("a restore frees the solver's old world", async (t) => {
  const world = await World.create(BREAKING);
  const old = world.bodies.rapier;
  world.restore(world.save());
  t.is(old.bodies, undefined);
});
