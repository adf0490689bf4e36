import test from 'ava';
import fc from 'fast-check';
import { measurePaths } from '../../harness/explain/movement/paths.ts';
import { stateBytes } from '../support/reference-state.js';

const measure = (...states) =>
  measurePaths(states.map((state) => Buffer.from(stateBytes(state)).toString('base64')));

test('an added object counts once, and moves nothing that follows it', (t) => {
  t.like(measure({ a: [], z: { x: 1, y: 2 } }, { a: [{ p: 1, q: 2 }], z: { x: 1, y: 2.5 } }), {
    differing: 2,
    total: 3,
    added: 1,
    example: { name: 'z.y', distance: 0.5 },
  });
});

test('Maps pair by key, typed arrays by index, and a new order counts', (t) => {
  const mapOf = (entries) => ({ m: new Map(Object.entries(entries)) });
  t.like(measure(mapOf({ a: 1, b: 2n }), mapOf({ b: 9n })), {
    differing: 2,
    removed: 1,
    example: { name: 'm.get("b")', distance: 7 },
  });
  t.like(measure(mapOf({ a: 1, b: 2 }), mapOf({ b: 2, a: 1 })), {
    differing: 1,
    example: { name: 'the order of m', distance: undefined },
  });
  t.like(measure({ h: Int16Array.of(1, 2, 3) }, { h: Int16Array.of(0, 2, -3) }), {
    differing: 2,
    total: 3,
    example: { name: 'h[2]', distance: 6 },
  });
});

test('a cycle ends', (t) => {
  const ring = (value) => {
    const node = { value };
    return Object.assign(node, { next: node });
  };
  t.like(measure(ring('a'), ring('b')), { differing: 1, total: 1, example: { name: 'value' } });
});

test('some path differs exactly when the bytes do', (t) => {
  const value = fc.anything({ withMap: true, withSet: true, maxDepth: 2, values: [fc.nat(1)] });
  fc.assert(
    fc.property(value, value, (a, b) => {
      const isSame = Buffer.from(stateBytes(a)).equals(Buffer.from(stateBytes(b)));
      t.is((measure(a, b)?.differing ?? 0) === 0, isSame);
      t.is(measure(a, structuredClone(a))?.differing ?? 0, 0);
    }),
    { seed: 1, numRuns: 300 },
  );
});
