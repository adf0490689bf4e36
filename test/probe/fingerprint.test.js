import test from 'ava';
import fc from 'fast-check';
import { probe, sceneOf } from '../support/probe.js';
import { digestOf, fnv1a, trailOf, xxh64 } from '../support/reference.js';

test('the reference gives the check values of the contract', (t) => {
  t.deepEqual(
    ['', 'a', 'abc'].map((text) => fnv1a(Buffer.from(text))),
    ['cbf29ce484222325', 'af63dc4c8601ec8c', 'e71fa2190541574b'],
  );
  t.deepEqual(
    ['', 'asdf'].map((text) => xxh64(Buffer.from(text))),
    ['ef46db3751d8e999', '415872f599cea71e'],
  );
});

test('the probe gives the check values of the contract', async (t) => {
  const { result } = await probe(
    sceneOf((out, n) => out.add(0, n, 0, 0, 0, 0, 0, 1), {
      layout: 'f32',
      steps: [1],
      readings: () => ({ hp: 10 }),
    }),
  );
  t.deepEqual(result.stamps, [
    {
      step: 1,
      digest: '932d5b0c57dcba74',
      entities: 1,
      skipped: 0,
      trail: '5df53955db800f28',
      readings: { hp: 10 },
    },
  ]);
});

const finite = { noNaN: true, noDefaultInfinity: true };
const VALUES = {
  f32: fc.float(finite),
  f64: fc.double(finite),
  fixed: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
  mm: fc.oneof(
    fc.double({ min: -9e15, max: 9e15, noNaN: true }),
    fc.integer({ min: -9999, max: 9999 }).map((halves) => halves / 2000),
  ),
};
const ARRAYS = { f32: Float32Array, f64: Float64Array, fixed: BigInt64Array, mm: Float64Array };
const readings = fc.dictionary(
  fc.string({ unit: 'binary', maxLength: 3 }),
  fc.oneof(fc.double(finite), fc.bigInt(-(2n ** 63n), 2n ** 64n - 1n)),
  { maxKeys: 5 },
);

for (const [layout, value] of Object.entries(VALUES)) {
  const entity = fc.array(value, { minLength: 7, maxLength: 7 });
  const worlds = fc
    .array(fc.record({ entities: fc.array(entity, { minLength: 1, maxLength: 6 }), readings }), {
      minLength: 2,
      maxLength: 5,
    })
    .map((states) =>
      states.map((state, step) => ({ ...state, readings: { ...state.readings, stepCount: step } })),
    );
  const expected = (states) =>
    states.map(({ entities }, step) => [
      digestOf(layout, entities),
      trailOf(layout, states.slice(0, step + 1)),
    ]);
  const actual = async (states, report) => {
    const scene = sceneOf((out, n) => report(out, states[n].entities), {
      layout,
      steps: [...states.keys()],
      readings: (n) => states[n].readings,
    });
    return (await probe(scene)).result.stamps.map(({ digest, trail }) => [digest, trail]);
  };
  const oneByOne = (out, entities) =>
    entities.forEach((values, id) => (out.skip(id), out.add(`e${id}`, ...values)));
  const packed = (out, [first, ...rest]) => (
    out.add(0, ...first),
    out.addPacked(ARRAYS[layout].from(rest.flat()))
  );
  const strided = (out, entities) =>
    out.addPacked(ARRAYS[layout].from(entities.flatMap((values) => [...values, values[0]])), {
      stride: 8,
    });

  test(`${layout}: generated worlds agree with the reference, however they are reported`, async (t) => {
    await fc.assert(
      fc.asyncProperty(
        worlds,
        fc.constantFrom(oneByOne, packed, strided),
        async (states, report) => {
          t.deepEqual(await actual(states, report), expected(states));
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  });

  test(`${layout}: worlds larger than the record buffer agree with the reference`, async (t) => {
    const states = [1024, 2500].map((count, seed) => ({
      entities: fc.sample(entity, { seed, numRuns: count }),
      readings: {},
    }));
    const wanted = expected(states);
    for (const report of [oneByOne, packed, strided])
      t.deepEqual(await actual(states, report), wanted);
  });
}

test('a strided array may end with its last record, and its bad values and ids are refused', async (t) => {
  const play = (last, ids) =>
    probe(
      sceneOf((out, n) =>
        out.addPacked(Float64Array.of(n, 0, 0, 0, 0, 0, 0, NaN, 0, 0, 0, 0, 0, 0, last), {
          stride: 8,
          count: 2,
          ids,
        }),
      ),
    );
  const records = [
    [3, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 1],
  ];
  t.is((await play(1, ['a', 'b'])).result.stamps[0].digest, digestOf('f64', records));
  t.regex((await play(NaN, ['a', 'b'])).failure.message, /entity .b., field qw is NaN/);
  t.regex((await play(1, ['a', null])).failure.message, /id is null/);
});

test('add2d fills x, y, 0, angle, 0, 0, 0', async (t) => {
  const floats = await probe(sceneOf((out, n) => out.add2d(0, n, 2, 0.5)));
  t.is(floats.result.stamps[0].digest, digestOf('f64', [[3, 2, 0, 0.5, 0, 0, 0]]));
  const fixed = await probe(
    sceneOf((out, n) => out.add2d(0, BigInt(n), 2n, 5n), { layout: 'fixed' }),
  );
  t.is(fixed.result.stamps[0].digest, digestOf('fixed', [[3n, 2n, 0n, 5n, 0n, 0n, 0n]]));
});

test('-0 and +0 differ, and readings keep -0 and bigints', async (t) => {
  const [plus, minus] = await Promise.all(
    [0, -0].map((zero) =>
      probe(
        sceneOf((out, n) => out.add2d(0, n, zero, 0), {
          readings: () => ({ zero, big: 2n ** 64n - 1n }),
        }),
      ),
    ),
  );
  t.not(plus.result.stamps[0].digest, minus.result.stamps[0].digest);
  t.deepEqual(minus.result.stamps[0].readings, { big: '18446744073709551615n', zero: '-0' });
});

test('the trail catches states that part and meet again between stamps', async (t) => {
  const [a, b] = await Promise.all(
    [0, 1].map((bump) => probe(sceneOf((out, n) => out.add2d(0, n + (n === 2 ? bump : 0), 0, 0)))),
  );
  t.is(a.result.stamps[0].digest, b.result.stamps[0].digest);
  t.not(a.result.trail, b.result.trail);
});
