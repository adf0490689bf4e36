import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { runInNewContext } from 'node:vm';
import test from 'ava';
import fc from 'fast-check';
import { StateEncoder } from '../../harness/probe/state/encoder.ts';
import { probe } from '../support/probe.js';
import { stateBytes } from '../support/reference-state.js';
import { xxh64 } from '../support/reference.js';
import { encode, linkedList, stateScene, zoo } from './support.js';

const SEEDED = { seed: 1, numRuns: 300 };
const anything = fc.anything({
  withBigInt: true,
  withDate: true,
  withMap: true,
  withSet: true,
  withTypedArray: true,
  withSparseArray: true,
  withBoxedValues: true,
  maxDepth: 3,
  maxKeys: 4,
});

test('the check values in the docs are those of the probe and of the reference', async (t) => {
  const docs = readFileSync(
    new URL('../../docs/reference/fingerprint.md', import.meta.url),
    'utf8',
  );
  const rows = [...docs.matchAll(/^\| The state `(.+?)` \| `(\w{16})` \|$/gm)];
  t.is(rows.length, 5);
  for (const [, source, digest] of rows) {
    const state = new Function(`return ${source}`)();
    const { result } = await probe(stateScene((n) => (n === 2 ? state : n)));
    t.deepEqual([result.stamps[0].state, xxh64(stateBytes(state))], [digest, digest], source);
  }
  const { result } = await probe(stateScene((n) => ({ n }), { steps: [1] }));
  const stepBytes = (n) => [
    Buffer.alloc(12),
    Buffer.from(xxh64(stateBytes({ n })), 'hex').reverse(),
  ];
  t.is(result.trail, xxh64(Buffer.concat([0, 1].flatMap(stepBytes))));
  t.true(docs.includes(`trail \`${result.trail}\``));
});

test('one of everything has the bytes of the reference, with and without the kernel', async (t) => {
  t.true(encode(zoo()).equals(stateBytes(zoo())));
  const { result } = await probe(stateScene((n) => n === 2 && zoo()));
  t.is(result.stamps[0].state, xxh64(stateBytes(zoo())));
});

test('any state has the bytes of the reference, and so has its copy', (t) => {
  const encoder = new StateEncoder();
  const agrees = (state) =>
    [state, structuredClone(state)].every((one) => encode(one, encoder).equals(stateBytes(state)));
  t.notThrows(() => fc.assert(fc.property(anything, agrees), SEEDED));
});

test('states have the same digest only if they are equal', (t) => {
  // So few leaves that many states are equal, or nearly.
  const leaf = fc.constantFrom(0, -0, 0n, '', '0', false, null, undefined, NaN);
  const small = fc.anything({
    values: [leaf],
    key: fc.constantFrom('', 'a', '0'),
    withMap: true,
    withSet: true,
    maxDepth: 2,
    maxKeys: 2,
  });
  const byDigest = new Map();
  const states = [...fc.sample(small, { seed: 1, numRuns: 1500 }), ...fc.sample(anything, SEEDED)];
  const clashes = states.filter((state) => {
    const digest = xxh64(encode(state));
    if (!byDigest.has(digest)) byDigest.set(digest, state);
    return !isDeepStrictEqual(byDigest.get(digest), state);
  });
  t.deepEqual(clashes, []);
  t.true(byDigest.size > 500 && byDigest.size < states.length - 100);
});

test('what an encoder walked before leaves no trace in a graph that is rewired', (t) => {
  const node = fc.nat(7);
  const rewirings = fc.array(fc.tuple(node, fc.constantFrom('a', 'b', 'c'), node), {
    size: 'medium',
  });
  const agrees = (changes) => {
    const nodes = Array.from({ length: 8 }, (_, id) => ({ id }));
    const encoder = new StateEncoder();
    return changes.every(([from, key, to]) => {
      nodes[from][key] = nodes[to];
      return encode(nodes[0], encoder).equals(stateBytes(nodes[0]));
    });
  };
  t.notThrows(() => fc.assert(fc.property(rewirings, agrees), { ...SEEDED, numRuns: 50 }));
});

test('key order, class names, realms, proxies and sharing of memory are no change', (t) => {
  const bound = (target) =>
    new Proxy(target, {
      get: (_, key) => (typeof target[key] === 'function' ? target[key].bind(target) : target[key]),
    });
  class Point {
    y = 2;
    x = 1;
  }
  const source = '[{}, [1], new Map([[1, 2]]), new Date(1), Int8Array.of(1), new Error("e")]';
  const pairs = [
    [new Point(), { x: 1, y: 2 }],
    [runInNewContext(source), new Function(`return ${source}`)()],
    [new Proxy([new Proxy({ a: 1 }, {})], {}), [{ a: 1 }]],
    [bound(new Map([[1, 2]])), new Map([[1, 2]])],
    [bound(new Date(3)), new Date(3)],
    [new SharedArrayBuffer(2), new ArrayBuffer(2)],
    [Buffer.from('ab'), Uint8Array.of(97, 98)],
  ];
  for (const [a, b] of pairs) t.deepEqual(encode(a), encode(b));
});

test('a long linked list needs no stack', (t) => {
  t.false(encode(linkedList(100_000, 1)).equals(encode(linkedList(100_000, 2))));
});
