import test from 'ava';
import fc from 'fast-check';
import { APPROXIMATED, native } from './native-math.js';
import * as portable from '../../harness/kit/portable-math.ts';

const MAX_ULPS = 3;
// Node 20 shares pow's error for huge exponents, and runtimes with a better pow show it.
const allowedUlps = (name, [, exponent]) =>
  name === 'pow' && Math.abs(exponent) > 2 ** 31 ? 1000 : MAX_ULPS;
const { PI } = Math;
const signed = (values) => values.flatMap((value) => [value, -value]);
const range = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);
const show = (name, inputs) =>
  `${name}(${inputs.map((input) => (Object.is(input, -0) ? '-0' : input)).join(', ')})`;

const EDGES = [
  NaN,
  ...signed([
    0,
    5e-324,
    1e-310,
    1e-160,
    1e-20,
    0.5,
    1 - 2 ** -53,
    1,
    1 + 2 ** -52,
    1.5,
    2,
    3,
    4,
    10,
    PI / 2,
    PI,
    709.78,
    710.4,
    710.5,
    745,
    746,
    1023,
    1024,
    1074,
    1075,
    2 ** 31 + 1,
    2 ** 53 - 1,
    2 ** 53,
    2 ** 64,
    2 ** 70,
    1e160,
    Number.MAX_VALUE,
    Infinity,
  ]),
];

// fc.double spreads evenly over bit patterns, so ordinary sizes need generators of their own.
const within = (size) => fc.integer().map((whole) => (whole / 2147483647) * size);
const nearOne = fc
  .tuple(within(1), fc.integer({ min: 0, max: 50 }))
  .map(([offset, shift]) => 1 + offset / 2 ** shift);
const numbers = fc.oneof(
  fc.double(),
  within(1),
  within(10),
  within(750),
  within(1e12),
  nearOne,
  fc.integer({ min: -30, max: 30 }),
);

/** Infinite when only one side is NaN or infinite, or when the signs differ, those of zeros included. */
function ulpsApart(left, right) {
  if (Object.is(left, right)) return 0;
  if (!Number.isFinite(left) || !Number.isFinite(right)) return Infinity;
  const [leftBits, rightBits] = new BigUint64Array(Float64Array.of(left, right).buffer);
  return Math.abs(Number(leftBits - rightBits));
}

test('exports the approximated functions, installs them, and touches nothing else', (t) => {
  t.deepEqual(Object.keys(portable).sort(), APPROXIMATED);
  for (const name of Object.keys(native)) t.is(Math[name], portable[name] ?? native[name], name);
  for (const name of APPROXIMATED) t.not(Math[name], native[name], name);
  t.deepEqual(Object.keys(Math), []);
});

for (const name of APPROXIMATED) {
  const arity = native[name].length;

  test(`${name} is within ${MAX_ULPS} ULP of the native function`, (t) => {
    const edges =
      arity === 1 ? EDGES.map((x) => [x]) : EDGES.flatMap((x) => EDGES.map((y) => [x, y]));
    const samples = fc.sample(fc.noBias(fc.tuple(...Array(arity).fill(numbers))), {
      seed: 1,
      numRuns: 10_000,
    });
    const isFar = (inputs) =>
      ulpsApart(portable[name](...inputs), native[name](...inputs)) > allowedUlps(name, inputs);
    const far = [...edges, ...samples].filter(isFar);
    t.deepEqual(
      far.slice(0, 5).map((inputs) => show(name, inputs)),
      [],
    );
  });

  test(`${name} coerces each argument once, in order`, (t) => {
    for (const value of ['0.5', '', ' 2 ', 'x', null, undefined, true, [3], {}]) {
      t.is(portable[name](value, value), portable[name](Number(value), Number(value)));
    }
    const seen = [];
    const spy = (label) => ({ valueOf: () => (seen.push(label), NaN) });
    portable[name](spy('first'), spy('second'));
    t.deepEqual(seen, ['first', 'second'].slice(0, arity));
    t.throws(() => portable[name](1n, 1n), { instanceOf: TypeError });
    t.is(portable[name](), name === 'hypot' ? 0 : NaN);
  });
}

test('gives the exact results that the language lays down', (t) => {
  const special = [NaN, ...signed([0, Infinity])];
  for (const name of APPROXIMATED) {
    const partners = native[name].length === 1 ? [] : [...special, ...signed([0.5, 1, 2, 3])];
    const cases = special.flatMap((x) => [
      [x],
      ...partners.flatMap((y) => [
        [x, y],
        [y, x],
      ]),
    ]);
    for (const inputs of cases)
      t.is(portable[name](...inputs), native[name](...inputs), show(name, inputs));
  }
  for (const name of ['acos', 'acosh', 'log', 'log10', 'log2']) t.is(portable[name](1), 0, name);
  t.deepEqual(
    [portable.atanh(1), portable.atanh(-1), portable.log1p(-1)],
    [Infinity, -Infinity, -Infinity],
  );
});

test('powers of ten and two, and their logarithms, are exact', (t) => {
  for (const n of range(-330, 310)) t.is(portable.pow(10, n), Number(`1e${n}`));
  for (const n of range(-307, 308)) t.is(portable.log10(Number(`1e${n}`)), n);
  for (let n = -1074, power = 5e-324; n <= 1023; n++, power *= 2)
    t.deepEqual([portable.pow(2, n), portable.log2(power)], [power, n]);
});

test('whole powers, cube roots and hypotenuses are exact', (t) => {
  for (const base of signed(range(2, 300))) {
    for (let n = 1, power = base; Number.isSafeInteger(power); n++, power *= base)
      t.is(portable.pow(base, n), power);
    t.is(portable.cbrt(base * base * base), base);
  }
  for (const m of range(2, 60))
    for (const n of range(1, m)) t.is(portable.hypot(m * m - n * n, 2 * m * n), m * m + n * n);
});

test('agrees with the constants of Math', (t) => {
  const { acos, asin, atan, atan2, cos, exp, log, sin } = portable;
  t.deepEqual([exp(1), log(Math.E), log(2), log(10)], [Math.E, 1, Math.LN2, Math.LN10]);
  t.deepEqual(
    [acos(-1), asin(1), atan(1), atan2(-1, -1), sin(PI / 2), cos(PI)],
    [PI, PI / 2, PI / 4, (-3 * PI) / 4, 1, -1],
  );
});

test('hypot takes any number of arguments, and neither overflows nor underflows', (t) => {
  const { hypot, pow } = portable;
  t.deepEqual(
    [hypot(-0), hypot(-7), hypot(2, 3, 6), hypot(1, NaN, -Infinity), hypot(1, 2, NaN)],
    [0, 7, 7, Infinity, NaN],
  );
  for (const unit of [pow(2, 1020), 5e-324]) t.is(hypot(2 * unit, 3 * unit, 6 * unit), 7 * unit);
  t.true(ulpsApart(hypot(...Array(10_000).fill(0.1)), 10) <= 1);
});
