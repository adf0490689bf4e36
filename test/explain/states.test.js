import test from 'ava';
import { compareStates } from '../../harness/explain/compare-states.ts';
import { probe, sceneOf } from '../support/probe.js';

/** Each side is { id: x } in the order reported, with optional readings. */
async function compare(layout, ...sides) {
  const zero = layout === 'fixed' ? 0n : 0;
  const dumps = await Promise.all(
    sides.map(async ({ readings = {}, ...entities }) => {
      const scene = sceneOf(
        (out) =>
          Object.entries(entities).forEach(([id, angle]) =>
            out.add2d(/\d/.test(id) ? Number(id) : id, zero, zero, angle),
          ),
        { layout, readings: () => readings },
      );
      return (await probe(scene, { taps: { stopAtStep: 1, dumpSteps: [0, 1] } })).result.states;
    }),
  );
  return compareStates(dumps, layout);
}

test('a changed value has its bits and its distance in the ULPs of its layout', async (t) => {
  t.like(await compare('f32', { a: 0, b: 1 }, { a: 0, b: 1 + 2 ** -22 }), {
    difference: 'value',
    entity: 'b',
    field: 'angle',
    bits: ['3f800000', '3f800002'],
    ulps: 2,
    differingEntities: 1,
    entityCounts: [2, 2],
  });
  t.like(await compare('f64', { a: -5e-324 }, { a: 1e-323 }), { ulps: 3 });
  t.like(await compare('fixed', { a: -1n }, { a: 4n }), {
    ulps: 5,
    values: ['-1n', '4n'],
    bits: ['ffffffffffffffff', '0000000000000004'],
  });
  t.like(await compare('f64', { a: 0 }, { a: -0 }), {
    ulps: 0,
    signedZero: true,
    values: ['0', '-0'],
  });
});

test('a reading is told from an entity', async (t) => {
  t.like(
    await compare(
      'f64',
      { a: 1, readings: { hp: 1, rng: 7n } },
      { a: 1, readings: { hp: 1, rng: 9n } },
    ),
    { difference: 'reading', field: 'rng', values: ['7n', '9n'] },
  );
  t.like(await compare('f64', { a: 1 }, { a: 1, readings: { hp: 0 } }), {
    difference: 'reading',
    field: 'hp',
    values: ['absent', '0'],
  });
  t.is(await compare('f64', { a: 1 }, { a: 1 }), undefined);
});

test('entities on one side only are told from another order', async (t) => {
  t.like(await compare('f64', { a: 1, b: 2, c: 3 }, { a: 1, c: 3 }), {
    difference: 'entities',
    entity: 'b',
    onlyOn: [['b'], []],
  });
  t.like(await compare('f64', { a: 1, b: 2 }, { a: 1, c: 3 }), {
    difference: 'entities',
    onlyOn: [['b'], ['c']],
  });
  t.like(await compare('f64', { a: 1, b: 2, c: 3 }, { a: 1, c: 3, b: 2 }), {
    difference: 'order',
    entity: 'b',
    differingEntities: 2,
  });
  t.like(await compare('f64', { 0: 1, 1: 2, 2: 3 }, { 0: 1, 1: 3, 2: 2 }), {
    difference: 'value',
    entity: 1,
    idsArePositions: true,
  });
  t.like(await compare('f64', { a: 1, b: 2 }, { a: 2, b: 1 }), {
    difference: 'value',
    entity: 'a',
  });
  t.like(await compare('f64', { a: 1, b: 2, c: 3 }, { c: 3, b: 5, a: 1 }), {
    difference: 'value',
    entity: 'b',
    differingEntities: 1,
  });
});

test('ids that differ only as names do not hide the value that differs', async (t) => {
  t.like(await compare('f64', { a: 1, b: 2 }, { c: 1, d: 3 }), {
    difference: 'value',
    entity: 'b',
    values: ['2', '3'],
  });
});
