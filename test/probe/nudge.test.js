import test from 'ava';
import fc from 'fast-check';
import { nudgeMath } from '../../harness/probe/conditions/math.ts';

const native = Object.fromEntries(
  Object.getOwnPropertyNames(Math).map((name) => [name, Math[name]]),
);
const bitsOf = (value) => new BigInt64Array(Float64Array.of(value).buffer)[0];
nudgeMath(1);

test('it covers the 22 approximated functions and no others', (t) => {
  const replaced = Object.keys(native).filter((name) => Math[name] !== native[name]);
  t.is(replaced.length, 22);
  t.false(['sqrt', 'abs', 'floor', 'fround', 'random'].some((name) => replaced.includes(name)));
});

test('results move by one ULP, both ways, and the same way each time', (t) => {
  const moves = new Set();
  for (const x of fc
    .sample(fc.integer({ min: 1, max: 1e6 }), { seed: 1, numRuns: 200 })
    .map((whole) => whole / 1e5 + 0.1)) {
    for (const name of ['sin', 'exp', 'atan2']) {
      moves.add(bitsOf(Math[name](x, 3)) - bitsOf(native[name](x, 3)));
      t.is(Math[name](x, 3), Math[name](x, 3));
    }
  }
  t.deepEqual([...moves].sort(), [-1n, 1n]);
});

test('integers, powers of two and results that are not finite stay', (t) => {
  const results = [
    Math.pow(3, 4),
    Math.pow(2, -3),
    Math.pow(-2, -5),
    Math.pow(2, -1074),
    Math.cos(0),
    Math.sin(-0),
    Math.log(0),
    Math.acos(2),
    Math.hypot(3, 4),
  ];
  t.deepEqual(results, [81, 0.125, -0.03125, 5e-324, 1, -0, -Infinity, NaN, 5]);
});
