import test from 'ava';
import fc from 'fast-check';
import { findPathDifference } from '../../harness/explain/state/compare.ts';
import { encode, linkedList, zoo } from './support.js';

const compare = (a, b) => findPathDifference([encode(a), encode(b)]);
const map = (...keys) => new Map(keys.map((key) => [key, { owner: 1 }]));
const shared = { hp: 1 };
const grid = (value) => new Float32Array(1_000_000).fill(value, 999_999);
const hands = (suit) => ({ players: [{}, {}, { hand: [{ rank: 7, suit }] }] });

const CASES = [
  [hands('hearts'), hands('spades'), 'players[2].hand[0].suit: "hearts" against "spades"'],
  [1, '1', 'state(): 1 against "1"'],
  [{ a: undefined }, {}, 'a: undefined against absent'],
  [{ b: 1 }, { 'a b': [1], b: 1 }, '["a b"]: absent against [1]'],
  [{ a: [1] }, { a: [1, 2] }, 'a.length: 1 against 2'],
  [{ a: [] }, { a: {} }, 'a: [] against {}'],
  [[undefined], new Array(1), '[0]: undefined against an empty slot'],
  [{ x: 0 }, { x: -0 }, 'x: 0 against -0'],
  [{ m: map('a', 'b') }, { m: map('b', 'a') }, '[...m.keys()][0]: "a" against "b"'],
  [{ m: map() }, { m: map('3,4') }, 'm.get("3,4"): absent against { owner: 1 }'],
  [{ m: map(1) }, { m: map().set(1, { owner: 2 }) }, 'm.get(1).owner: 1 against 2'],
  [{ m: map({ id: 1 }) }, { m: map({ id: 2 }) }, '[...m.keys()][0].id: 1 against 2'],
  [{ s: new Set([1, 2]) }, { s: new Set([2, 1]) }, '[...s][0]: 1 against 2'],
  [{ s: new Set([1]) }, { s: new Set([1, 2]) }, 's.has(2): false against true'],
  [{ grid: grid(1) }, { grid: grid(2) }, 'grid[999999]: 1 against 2'],
  [[Int8Array.of(1)], [Uint8Array.of(1)], '[0]: Int8Array(1) { 1 } against Uint8Array(1) { 1 }'],
  [{ at: new Date(1) }, { at: new Date(2) }, 'at.getTime(): 1 against 2'],
  [
    { a: shared, b: shared },
    { a: shared, b: { hp: 1 } },
    'b: the same object as a against { hp: 1 }',
  ],
  [linkedList(100_000, 1), linkedList(100_000, 2), '(.next ×99,999).value: 1 against 2'],
];

for (const [a, b, expected] of CASES) {
  test(expected, (t) => {
    const { path, values, tree } = compare(a, b);
    t.is(`${path}: ${values.join(' against ')}`, expected);
    t.true(tree.length < 50 && tree.filter(({ isFirst }) => isFirst).length === 1);
  });
}

test('a difference after one of everything is found', (t) => {
  const [a, b] = [1, 2].map((last) => [zoo(), linkedList(6, last)]);
  t.is(compare(a, b).path, '[1].next.next.next.next.next.value');
});

test('floats get their distance, and long strings are cut around the difference', (t) => {
  t.is(compare([0.1 + 0.2], [0.3]).ulps, 1);
  const { values } = compare(`${'x'.repeat(500)}a`, `${'x'.repeat(500)}b`);
  t.regex(values.join(), /xa",.*xb"$/);
});

test('a dump that was cut gives the path only if it lies within', (t) => {
  const cut = (state) => encode(state).subarray(0, 500);
  const list = (at) => [Array.from({ length: 100 }, (_, index) => (index === at ? -1 : 0))];
  t.is(findPathDifference([cut(list(3)), cut(list(99))]).path, '[0][3]');
  t.is(findPathDifference([cut(list(98)), cut(list(99))]), undefined);
});

test('any two states that differ have a path', (t) => {
  const state = fc.anything({
    values: [fc.constantFrom(0, 1, 'a')],
    key: fc.constantFrom('a', 'b'),
    withMap: true,
    withSet: true,
    maxDepth: 3,
    maxKeys: 2,
  });
  const hasPath = (a, b) => encode(a).equals(encode(b)) === (compare(a, b) === undefined);
  t.notThrows(() => fc.assert(fc.property(state, state, hasPath), { seed: 1, numRuns: 1000 }));
});
