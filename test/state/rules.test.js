import test from 'ava';
import { StateEncoder } from '../../harness/probe/state/encoder.ts';
import { probe, sceneOf } from '../support/probe.js';
import { encode, stateScene } from './support.js';

class Vault {
  #gold = 1;
  get gold() {
    return this.#gold;
  }
}
const moving = (out, n) => out.add2d(0, n, 0, 0);
const noticesOf = async (scene, request) => (await probe(scene, request)).result.notices ?? [];

function detachedView() {
  const memory = new WebAssembly.Memory({ initial: 1 });
  const view = new Uint8Array(memory.buffer);
  memory.grow(1);
  return view;
}

const BROKEN_RULES = [
  ['never changes', () => ({ a: 1 }), /never change/],
  ['is async', async (n) => ({ n }), /returned a promise/],
  ['is a generator', function* () {}, /returned a generator/],
  ['returns nothing', () => {}, /returned undefined/],
  [
    'has an instance with no field',
    () => ({ a: [new Vault()] }),
    /a\[0\] in state\(\) is an instance of Vault/,
  ],
  [
    'has an iterator',
    () => ({ units: new Set().values() }),
    /units in state\(\) .* shows no field/,
  ],
  ['has a detached view', () => ({ heap: detachedView() }), /heap in state\(\) is detached/],
  [
    'has a Map that cannot be read',
    () => ({ m: new Proxy(new Map(), {}) }),
    /m in state\(\) could not be read/,
  ],
  [
    'has a Map that hides entries',
    () => Object.assign(new Map([[1, 2]]), { forEach() {} }),
    /size 1/,
  ],
  ['is too large', () => ({ a: new Array(2 ** 32 - 1) }), /limit of 512 MiB/],
];

for (const [title, state, message] of BROKEN_RULES) {
  test(`refuses a state() that ${title}`, async (t) => {
    const { failure } = await probe(stateScene(state));
    t.is(failure?.kind, 'rule');
    t.regex(failure.message, message);
  });
}

test('state or readings alone make a scene', async (t) => {
  t.deepEqual((await probe(stateScene((n) => n))).result.features, ['script', 'state']);
  const hooks = { transforms: undefined, readings: (n) => ({ n }) };
  t.is((await probe(sceneOf(moving, hooks))).type, 'finished');
});

test("a game's own state, start and stats change no result", async (t) => {
  const { result: plain } = await probe(sceneOf(moving));
  t.false('state' in plain.stamps[0]);
  t.deepEqual((await probe(sceneOf(moving, { start() {}, stats() {} }))).result, plain);
  for (const members of [{ state: { phase: 'menu' } }, { State() {} }]) {
    const { notices, ...result } = (await probe(sceneOf(moving, members))).result;
    t.deepEqual(result, plain);
    t.regex(notices.join(), /not hashed|not the hook "state"/);
  }
});

test('a state that stands still beside moving entities is said', async (t) => {
  t.regex((await noticesOf(sceneOf(moving, { state: () => ({}) }))).join(), /never changes/);
});

test('a difference between stamps shows in the trail', async (t) => {
  const [a, b] = await Promise.all(
    [1, 9].map((one) => probe(stateScene((n) => (n === 1 ? one : n)))),
  );
  t.is(a.result.stamps[0].state, b.result.stamps[0].state);
  t.not(a.result.trail, b.result.trail);
});

test('a step that differs only before a restore is a mismatch', async (t) => {
  const create = () => {
    let [n, hasRestored] = [0, false];
    return {
      step: () => void n++,
      state: () => ({ n, hasRestored }),
      save: () => n,
      restore: (saved) => ([n, hasRestored] = [saved, true]),
    };
  };
  const { result } = await probe({ steps: [9], create }, { conditions: { restore: 'rollback' } });
  t.is(result.restoreMismatchStep, 1);
});

test('what cannot be hashed is counted and named', async (t) => {
  const state = (n) => ({
    n,
    units: Array.from({ length: 50 }, () => ({ onHit() {} })),
    zone: { deep: { loading: Promise.resolve(), cache: new WeakMap(), id: Symbol() } },
    node: new (class {
      nodeType = 1;
      ownerDocument = null;
      cloneNode() {}
    })(),
  });
  const [notice] = await noticesOf(stateScene(state));
  t.regex(notice, /holds 54 values .*: node, units\[0\]\.onHit, /);
  for (const name of ['id', 'cache', 'loading']) t.true(notice.includes(`zone.deep.${name}`));
});

test('fields that are passed over are counted and named, until they are ignored', async (t) => {
  const state = (n) => ({
    n,
    a: Object.assign([1], { cursor: 0 }),
    b: Object.defineProperty({}, 'seed', { value: 1 }),
    c: { [Symbol('tag')]: 1 },
    d: Object.assign(new Vault(), { id: 1 }),
    e: Object.assign(Object.create({ hp: 1 }), { id: 1 }),
  });
  const paths = ['a.cursor', 'b.seed', 'c["Symbol(tag)"]', 'd["#private"]', 'e.hp'];
  const [notice] = await noticesOf(stateScene(state));
  t.true(notice.includes('5 fields') && notice.endsWith(paths.join(', ')), notice);
  t.deepEqual(await noticesOf(stateScene(state, { ignore: paths })), []);
});

test('a private field is named even if only a static method reads it', async (t) => {
  class Purse {
    id = 1;
    #coins = 1;
    static count = (purse) => purse.#coins;
  }
  const [notice] = await noticesOf(stateScene((n) => ({ n, purse: new Purse() })));
  t.regex(notice, /purse\["#private"\]$/);
});

const IGNORED = [
  ['**.sprite', (x) => ({ sprite: x, a: [{ b: x ? { sprite: x } : {} }] })],
  ['units[*].x', (x) => ({ units: [{ x }] })],
  ['units[1]', (x) => ({ units: [0, x] })],
  ['tiles.get("3,4").owner', (x) => ({ tiles: new Map([['3,4', { owner: x }]]) })],
  ['tiles.*.owner', (x) => ({ tiles: new Map([[{}, { owner: x }]]) })],
  ['[...tags][0].x', (x) => ({ tags: new Set([{ x }]) })],
  ['[...m.keys()][0].x', (x) => ({ m: new Map([[{ x }, 1]]) })],
  ['[...m.values()][0].x', (x) => ({ m: new Map([[{}, { x }]]) })],
  ['["a.b"].at.getTime()', (x) => ({ 'a.b': { at: new Date(x) } })],
];

test('a pattern ignores its paths, and no others', (t) => {
  for (const [pattern, stateOf] of IGNORED) {
    const encoder = new StateEncoder([pattern]);
    t.deepEqual(encode(stateOf(0), encoder), encode(stateOf(1), encoder), pattern);
    t.deepEqual(encoder.notices(), []);
    const isAnywhere = pattern.startsWith('**');
    const [a, b] = [0, 1].map((x) => encode({ other: stateOf(x) }, encoder));
    t.is(a.equals(b), isAnywhere, pattern);
  }
});

test('a pattern that matches nothing is said, and one that is no path is refused', async (t) => {
  const scene = (...ignore) => stateScene((n) => ({ n, none: [], vault: new Vault() }), { ignore });
  t.deepEqual(await noticesOf(scene('vault', 'none[*]')), [
    'the ignore pattern "none[*]" matched nothing in state()',
  ]);
  t.is((await noticesOf({ ...sceneOf(moving), ignore: ['a'] })).length, 1);
  for (const pattern of ['', '**', 'a..b', 'a[', 'sprite*', 'a["\\x"]'])
    t.like((await probe(scene(pattern))).failure, { kind: 'definition' }, pattern);
});

test('only the step that is asked for dumps its state', async (t) => {
  const taps = { dumpSteps: [1, 2], dumpStateStep: 2 };
  const { result } = await probe(
    stateScene((n) => n),
    { taps },
  );
  t.deepEqual(
    result.states.map((dump) => 'state' in dump),
    [false, true],
  );
});
