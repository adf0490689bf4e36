import test from 'ava';
import {
  behaviour,
  despawn,
  Fixed,
  flat,
  message,
  Read,
  restore,
  Restored,
  Rng,
  save,
  Saved,
  signal,
  singleton,
  spawn,
  stage,
  thing,
  World,
} from '../../engine/index.ts';
import { advance, gameOf, reported, simOf, startWith, statesOf } from './helpers.js';

const Counter = thing('counter');
const Log = singleton('log', []);
const Ping = signal('ping');

const worldOf = (things, stages, options) => World.create(gameOf(things, stages), options);
const atStep = (when, declaration, result) =>
  behaviour(`at-${when}`, {
    ...declaration,
    reads: { step: Read.step },
    run: ({ step }) => (step === when ? result : {}),
  });

/** Appends `[step, value]` for each value read. */
const logger = (name, reader, values = (read) => read) =>
  behaviour(name, {
    on: Log,
    reads: { read: reader, step: Read.step },
    writes: ['self'],
    run: ({ self, read, step }) => ({
      self: [...self, ...values(read).map((value) => [step, name, value])],
    }),
  });

test('a behaviour is called directly, with no world', (t) => {
  const roll = behaviour('roll', {
    on: Counter,
    reads: { rng: Read.rng },
    writes: ['self', 'rng'],
    run: ({ self, rng }) => {
      const [value, next] = Rng.range(rng, 0n, 100n);
      return { self: self + value, rng: next };
    },
  });
  t.like(roll.run({ id: 1, self: 1n, rng: Rng.seed(42n) }), { self: 75n });
});

test('a mirror-symmetric duel is won by the lower id, and its simultaneous twin reports something else', async (t) => {
  const Duellist = thing('duellist', {
    pose: ({ fired }) => flat({ x: Fixed.ZERO, y: fired ? Fixed.ONE : Fixed.ZERO }),
  });
  const shoot = ({ others }) => ({
    self: { fired: !others.all().some(({ state }) => state.fired) },
  });
  const duel = async (reader) => {
    const fire = behaviour('fire', {
      on: Duellist,
      reads: { others: reader },
      writes: ['self'],
      run: shoot,
    });
    const sim = await simOf(
      gameOf(
        [Duellist],
        [startWith(...[1, 2].map(() => spawn(Duellist, { fired: false }))), stage('duel', [fire])],
      ),
    );
    await sim.step();
    return reported(sim).records.map(([, y]) => y);
  };
  let snapshot;
  const frozenForTheStep = {
    source: 'view',
    read: (world) => ({ all: () => (snapshot ??= world.things.view(Duellist).all()) }),
  };
  t.deepEqual(await duel(Read.view(Duellist)), [1, 0]);
  t.deepEqual(await duel(frozenForTheStep), [1, 1]);
});

test('the rng is threaded through things in id order, which a despawn and a restore both keep', async (t) => {
  const roll = behaviour('roll', {
    on: Counter,
    reads: { rng: Read.rng, step: Read.step },
    writes: ['self', 'rng'],
    run: ({ rng, step }) =>
      step === 2n ? { self: Rng.range(rng, 0n, 100n)[0], rng: Rng.next(rng)[1] } : {},
  });
  const start = startWith(...[0n, 0n, 0n].map((state) => spawn(Counter, state)));
  const world = await worldOf(
    [Counter],
    [start, stage('a', [atStep(1n, { writes: ['despawn'] }, { commands: [despawn(1)] }), roll])],
    { seed: 42 },
  );
  await world.advance();
  world.restore(structuredClone(world.save()));
  await world.advance();
  t.deepEqual(world.things.view(Counter).all(), [
    { id: 2, state: 74n },
    { id: 3, state: 15n },
  ]);
});

test('a signal reaches later behaviours of its step, and a message reaches all of the next', async (t) => {
  const Note = message('note');
  const signals = [
    Ping.to(1, 'mine'),
    Ping.to(9, 'theirs'),
    Ping.broadcast('all'),
    Note.broadcast('note'),
  ];
  const world = await worldOf(
    [Log],
    [
      stage('a', [
        logger('before', Read.inbox(Ping)),
        logger('early', Read.inbox(Note)),
        atStep(1n, { emits: [Ping, Note] }, { signals }),
        logger('after', Read.inbox(Ping)),
      ]),
    ],
  );
  await advance(world, 3);
  t.deepEqual(statesOf(world, Log), [
    [
      [1n, 'after', 'mine'],
      [1n, 'after', 'all'],
      [2n, 'early', 'note'],
    ],
  ]);
});

test('a signal does not reach later things of the behaviour that emits it', async (t) => {
  const shout = behaviour('shout', {
    on: Counter,
    reads: { heard: Read.inbox(Ping) },
    writes: ['self'],
    emits: [Ping],
    run: ({ heard }) => ({ self: BigInt(heard.length), signals: [Ping.broadcast(null)] }),
  });
  const start = startWith(spawn(Counter, 9n), spawn(Counter, 9n));
  const world = await worldOf(
    [Log, Counter],
    [start, stage('a', [shout, logger('later', Read.inbox(Ping))])],
  );
  await world.advance();
  t.deepEqual([statesOf(world, Counter), statesOf(world, Log)[0].length], [[0n, 0n], 2]);
});

test("spawns and despawns wait for the step's end, and ids come from a counter", async (t) => {
  const swap = atStep(
    1n,
    { writes: ['spawn', 'despawn'] },
    { commands: [despawn(2), despawn(2), spawn(Counter, 0n)] },
  );
  const world = await worldOf(
    [Log, Counter],
    [
      startWith(spawn(Counter, 0n)),
      stage('a', [
        swap,
        logger('sees', Read.view(Counter), (view) => view.all().map(({ id }) => id)),
        logger('next', Read.nextId, (id) => [id]),
      ]),
    ],
  );
  await advance(world, 2);
  t.deepEqual(statesOf(world, Log), [
    [
      [1n, 'sees', 2],
      [1n, 'next', 4],
      [2n, 'sees', 3],
      [2n, 'next', 4],
    ],
  ]);
});

test('a singleton is there for startup, which runs once', async (t) => {
  const setup = behaviour('setup', {
    reads: { log: Read.one(Log) },
    writes: ['spawn'],
    run: ({ log }) => ({ commands: [spawn(Counter, log)] }),
  });
  const world = await worldOf([Log, Counter], [stage('startup', [setup])]);
  await advance(world, 2);
  t.deepEqual([statesOf(world, Log), statesOf(world, Counter)], [[[]], [[]]]);
});

test('save and restore answer on the next step, and the step count never goes back', async (t) => {
  const count = behaviour('count', {
    on: Counter,
    writes: ['self'],
    run: ({ self }) => ({ self: self + 1n }),
  });
  const stages = [
    startWith(spawn(Counter, 0n)),
    stage('a', [
      count,
      logger('saved', Read.inbox(Saved)),
      logger('restored', Read.inbox(Restored)),
      atStep(1n, { writes: ['save'] }, { commands: [save('one')] }),
      atStep(3n, { writes: ['restore'] }, { commands: [restore('one')] }),
      atStep(4n, { writes: ['restore'] }, { commands: [restore('none')] }),
    ]),
  ];
  const [world, joiner] = await Promise.all([1, 2].map(() => worldOf([Log, Counter], stages)));
  await advance(world, 2);
  t.deepEqual(statesOf(world, Log), [[[2n, 'saved', { slot: 'one' }]]]);
  joiner.restore(structuredClone(world.save()));
  await advance(joiner, 3);
  t.deepEqual(statesOf(joiner, Counter), [3n]);
  t.deepEqual(statesOf(joiner, Log), [
    [
      [4n, 'restored', { slot: 'one', found: true }],
      [5n, 'restored', { slot: 'none', found: false }],
    ],
  ]);
});

const poke = ({ others }) => {
  others.all()[0].state.inner.count = 1n;
};

for (const [fault, declaration, expected] of [
  [
    'writes through a view',
    { reads: { others: Read.view(Counter) }, writes: ['rng'], run: poke },
    /read only property 'count'/,
  ],
  [
    'writes what it did not declare',
    { on: Counter, writes: ['rng'], run: () => ({ self: 1n }) },
    /"bad" wrote self without declaring it/,
  ],
  [
    'gives an undeclared command',
    { writes: ['rng'], run: () => ({ commands: [despawn(2)] }) },
    /"bad" wrote despawn/,
  ],
  [
    'emits what it did not declare',
    { writes: ['rng'], run: () => ({ signals: [Ping.broadcast(null)] }) },
    /"bad" emitted "ping"/,
  ],
  [
    'spawns a singleton',
    { writes: ['spawn'], run: () => ({ commands: [spawn(Log, [])] }) },
    /"log" is a singleton/,
  ],
  [
    'despawns a singleton',
    { writes: ['despawn'], run: () => ({ commands: [despawn(1)] }) },
    /"log" is a singleton/,
  ],
  [
    'spawns an unlisted kind',
    { writes: ['spawn'], run: () => ({ commands: [spawn(thing('ghost'), null)] }) },
    /"ghost" is used/,
  ],
  [
    'spawns a body with no solver',
    { writes: ['spawn'], run: () => ({ commands: [spawn(Counter, null, {})] }) },
    /Add the physics\(\) stage/,
  ],
]) {
  test(`a step fails when a behaviour ${fault}`, async (t) => {
    const world = await worldOf(
      [Log, Counter],
      [
        startWith(spawn(Counter, { inner: { count: 0n } })),
        stage('a', [behaviour('bad', declaration)]),
      ],
    );
    t.throws(() => world.advance(), { message: expected });
  });
}
