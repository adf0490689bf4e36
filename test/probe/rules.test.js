import test from 'ava';
import { probe, sceneOf } from '../support/probe.js';

const moving = (out, n) => out.add2d(0, n, 0, 0);
const packedWith = (ArrayType, bad) => (out, n) => {
  const values = new ArrayType(7 * 3000).fill(n);
  if (n === 2) values[7 * 2000 + 4] = bad;
  out.addPacked(values, { ids: Array.from({ length: 3000 }, (_, index) => `e${index}`) });
};

const BROKEN_RULES = [
  [
    'a double in f32',
    sceneOf((out, n) => out.add('crate', 0, n / 10, 0, 0, 0, 0, 1), { layout: 'f32' }),
    /step 1, entity "crate", field y is 0\.1.*'f64'/,
  ],
  [
    'NaN',
    sceneOf((out, n) => out.add2d(7, n, 0, n === 2 ? NaN : 0)),
    /step 2, entity 7, field angle is NaN/,
  ],
  [
    'infinity in f32',
    sceneOf((out) => out.add(1, 0, 0, 0, 0, 0, 0, -Infinity), { layout: 'f32' }),
    /step 0, entity 1, field qw is -Infinity/,
  ],
  [
    'NaN in the rotation of mm',
    sceneOf((out) => out.add(1, 0, 0, 0, NaN, 0, 0, 1), { layout: 'mm' }),
    /field qx is NaN/,
  ],
  [
    'a position too large for mm',
    sceneOf((out) => out.add2d(1, 1e16, 0, 0), { layout: 'mm' }),
    /field x .* too large/,
  ],
  ['a missing value', sceneOf((out, n) => out.add(1, n, 0, 0)), /field qx is undefined/],
  ['a number as text', sceneOf((out) => out.add2d(1, '1', 0, 0)), /field x is "1", not a number/],
  ['a bigint in f64', sceneOf((out) => out.add2d(1, 1n, 0, 0)), /is 1n.*'fixed'/],
  [
    'a number in fixed',
    sceneOf((out) => out.add2d(1, 1, 0n, 0n), { layout: 'fixed' }),
    /field x is 1, .* bigints/,
  ],
  [
    'a bigint beyond int64',
    sceneOf((out) => out.add2d(1, 2n ** 63n, 0n, 0n), { layout: 'fixed' }),
    /does not fit/,
  ],
  ['an id that is an object', sceneOf((out, n) => out.add2d({}, n, 0, 0)), /id is an object/],
  [
    'a bad value whose error the scene swallows',
    sceneOf((out, n) => {
      moving(out, n);
      try {
        out.add2d(1, NaN, 0, 0);
      } catch {
        /* An engine's own catch-all. */
      }
    }),
    /entity 1, field x is NaN/,
  ],
  [
    'NaN among packed f32',
    sceneOf(packedWith(Float32Array, NaN), { layout: 'f32' }),
    /step 2, entity "e2000", field qy is NaN/,
  ],
  [
    'infinity among packed f64',
    sceneOf(packedWith(Float64Array, Infinity)),
    /step 2, entity "e2000", field qy is Infinity/,
  ],
  [
    'packed doubles that f32 cannot hold',
    sceneOf(packedWith(Float64Array, 0.1), { layout: 'f32' }),
    /entity "e2000".*'f64'/,
  ],
  [
    'a packed array with half an entity',
    sceneOf((out) => out.addPacked(new Float64Array(10))),
    /cannot read/,
  ],
  [
    'a packed count past the array',
    sceneOf((out) => out.addPacked(new Float64Array(14), { count: 3 })),
    /cannot read 3 entities/,
  ],
  [
    'a count in place of the options',
    sceneOf((out) => out.addPacked(new Float64Array(14), 1)),
    /second argument/,
  ],
  [
    'a view of WASM memory that has grown',
    sceneOf((out, n) => {
      const memory = new WebAssembly.Memory({ initial: 1 });
      const view = new Float64Array(memory.buffer, 0, 7);
      memory.grow(1);
      moving(out, n);
      out.addPacked(view);
    }),
    /has since grown/,
  ],
  [
    'a NaN reading',
    sceneOf(moving, { readings: (n) => ({ hp: n === 3 ? NaN : 1 }) }),
    /step 3, the reading "hp" is NaN/,
  ],
  ['a boolean reading', sceneOf(moving, { readings: () => ({ alive: true }) }), /"alive" is true/],
  [
    'a reading beyond 64 bits',
    sceneOf(moving, { readings: () => ({ rng: 2n ** 64n }) }),
    /more than 64 bits/,
  ],
  [
    'a reading below int64',
    sceneOf(moving, { readings: () => ({ rng: -(2n ** 63n) - 1n }) }),
    /more than 64 bits/,
  ],
  [
    'readings in a Map',
    sceneOf(moving, { readings: () => new Map([['hp', 1]]) }),
    /instance of Map/,
  ],
  ['async readings', sceneOf(moving, { readings: async () => ({ hp: 1 }) }), /instance of Promise/],
  ['no entity', sceneOf((out) => out.skip(1), { readings: (n) => ({ n }) }), /adds no entity/],
  [
    'nothing that changes',
    sceneOf((out) => out.add2d(0, 1, 0, 0), { readings: () => ({ hp: 1 }) }),
    /never change/,
  ],
  [
    'entities reported after transforms() returned',
    sceneOf((out, n) => {
      moving(out, n);
      Promise.resolve()
        .then(() => out.add2d(1, 0, 0, 0))
        .catch(() => {});
    }),
    /after transforms\(\) returned/,
  ],
];

for (const [title, scene, message] of BROKEN_RULES) {
  test(`refuses ${title}`, async (t) => {
    const { failure } = await probe(scene);
    t.is(failure.kind, 'rule');
    t.regex(failure.message, message);
  });
}

test('a world that is empty at first, or changes only in a reading, is fine', async (t) => {
  t.is((await probe(sceneOf((out, n) => n === 2 && out.add2d(0, 0, 0, 0)))).type, 'finished');
  t.is(
    (await probe(sceneOf((out) => out.add2d(0, 0, 0, 0), { readings: (n) => ({ n }) }))).type,
    'finished',
  );
});

const sound = sceneOf(moving);
class Misspelt {
  step() {}
  transforms() {}
  raedings() {}
}

const UNUSABLE = [
  ['no default export', undefined, /no default export/],
  ['a misspelt key', { ...sound, layuot: 'f64' }, /"layuot". Did you mean "layout"/],
  ['no steps', { create: sound.create }, /steps is undefined/],
  ['empty steps', { ...sound, steps: [] }, /steps is empty/],
  ['unsorted steps', { ...sound, steps: [60, 6] }, /6 after 60/],
  ['a repeated step', { ...sound, steps: [6, 6] }, /6 after 6/],
  ['a negative step', { ...sound, steps: [-1] }, /has -1/],
  ['a fractional step', { ...sound, steps: [1.5] }, /has 1\.5/],
  ['a step past the limit', { ...sound, steps: [1e9] }, /limit is 10,000,000/],
  ['an unknown layout', { ...sound, layout: 'f16' }, /unknown layout "f16"/],
  ['an unknown variation', { ...sound, variations: ['rendr'] }, /Did you mean "render"/],
  ['no create', { steps: [1] }, /create is undefined/],
  ['a create that returns nothing', { steps: [1], create() {} }, /returned undefined/],
  [
    'nothing to check',
    { steps: [1], create: () => ({ step() {} }) },
    /needs state\(\), transforms/,
  ],
  [
    'a near miss of a hook',
    sceneOf(moving, { rendr() {} }),
    /"rendr". Did you mean the hook "render"/,
  ],
  ['a hook in the wrong case', sceneOf(moving, { hostevent() {} }), /"hostEvent"/],
  ['a near miss on a class', { steps: [1], create: () => new Misspelt() }, /"readings"/],
  ['a hook that is no function', sceneOf(moving, { audio: true }), /audio is true/],
];

for (const [title, scene, message] of UNUSABLE) {
  test(`a scene with ${title} cannot be used`, async (t) => {
    const { failure } = await probe(scene);
    t.is(failure.kind, 'definition');
    t.regex(failure.message, message);
  });
}

test("a sim's own other members are no near miss", async (t) => {
  t.is(
    (await probe(sceneOf(moving, { stop() {}, store() {}, renderer: {}, dispose() {} }))).type,
    'finished',
  );
});
