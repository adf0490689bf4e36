import test from 'ava';
import fc from 'fast-check';
import { Fixed, fx } from '../../engine/index.ts';
import * as reference from './exact.js';

const { MAX, MIN, ONE, ZERO } = Fixed;
const { exact, errorOf, toDecimal, PI, UNIT } = reference;

/** The bound that docs/reference/engine.md states, in units of 2^-32. */
const TRIGONOMETRY_ERROR = 0.51;

const RAILS = [MIN, MIN + 1n, -ONE, -ONE / 2n, -1n, 0n, 1n, ONE / 2n, ONE, MAX - 1n, MAX];
const anyFixed = fc.oneof(
  fc.constantFrom(...RAILS),
  fc
    .integer({ min: 1, max: 63 })
    .chain((bits) => fc.bigInt(-(2n ** BigInt(bits)), 2n ** BigInt(bits) - 1n)),
  fc.bigInt(-99n, 99n).map((halves) => halves * Fixed.HALF),
);
const holds = (t, arbitraries, predicate, numRuns = 1000) =>
  t.notThrows(() => fc.assert(fc.property(...arbitraries, predicate), { seed: 1, numRuns }));

for (const [name, actual, expected] of [
  ['0.5 x 0.5', Fixed.mul(fx(0.5), fx(0.5)), 0x40000000n],
  ['1 / 4', Fixed.div(fx(1), fx(4)), 0x40000000n],
  ['1 / 0', Fixed.div(ONE, ZERO), 2n ** 63n - 1n],
  ['-1 / 0', Fixed.div(fx(-1), ZERO), -(2n ** 63n)],
  ['0 / 0', Fixed.div(ZERO, ZERO), 0n],
  ['5 % 0', Fixed.rem(fx(5), ZERO), 0n],
  ['-7 % 2', Fixed.rem(fx(-7), fx(2)), fx(-1)],
  ['checked 6 / 2', Fixed.checkedDiv(fx(6), fx(2)), 0x300000000n],
  ['checked 1 / 0', Fixed.checkedDiv(ONE, ZERO), undefined],
  ['checked 7 % 2', Fixed.checkedRem(fx(7), fx(2)), ONE],
  ['checked 1 % 0', Fixed.checkedRem(ONE, ZERO), undefined],
  ['sin 0', Fixed.sin(ZERO), 0n],
  ['cos 0', Fixed.cos(ZERO), 0x100000000n],
  ['atan2(0, 0)', Fixed.atan2(ZERO, ZERO), 0n],
  ['asin 2', Fixed.asin(fx(2)), Fixed.asin(ONE)],
  ['trunc 1.5', Fixed.trunc(fx(1.5)), fx(1)],
  ['trunc -1.5', Fixed.trunc(fx(-1.5)), fx(-1)],
  ['floor -1.5', Fixed.floor(fx(-1.5)), fx(-2)],
  ['round 1.5', Fixed.round(fx(1.5)), fx(2)],
  ['round -1.5', Fixed.round(fx(-1.5)), fx(-2)],
  ['clamp(5, 0, 3)', Fixed.clamp(fx(5), ZERO, fx(3)), fx(3)],
  ['lerp(0, 10, 0.5)', Fixed.lerp(ZERO, fx(10), fx(0.5)), fx(5)],
  ['MAX + 1 + -1, left to right', Fixed.sum([MAX, ONE, fx(-1)]), MAX - ONE],
  ['the same sum from the right', Fixed.sum([fx(-1), ONE, MAX]), MAX],
  ['-MIN', Fixed.neg(MIN), MAX],
  ['a negative product too small to hold', Fixed.mul(-1n, Fixed.HALF), 0n],
  ['the literal 0.1', fx(0.1), 0x1999999an],
  ['the literal -0.1', fx(-0.1), -0x1999999an],
  ['the literal 1e-7', fx(1e-7), 429n],
  ['the literal 1e21', fx(1e21), MAX],
  ['pi', Fixed.PI, 0x3243f6a89n],
])
  test(`golden: ${name}`, (t) => t.is(actual, expected));

for (const [name, expected] of Object.entries(exact)) {
  test(`${name} equals the exact reference, rails included`, (t) => {
    for (const a of RAILS)
      for (const b of RAILS) t.is(Fixed[name](a, b), expected(a, b), `${a}, ${b}`);
    holds(t, [anyFixed, anyFixed], (a, b) => Fixed[name](a, b) === expected(a, b));
  });
}

test('a decimal literal rounds to the nearest value', (t) => {
  holds(
    t,
    [fc.bigInt(-(10n ** 22n), 10n ** 22n), fc.integer({ min: 10, max: 24 })],
    (digits, places) => {
      const text = String(digits < 0n ? -digits : digits).padStart(places + 1, '0');
      return (
        fx(`${digits < 0n ? '-' : ''}${text.slice(0, -places)}.${text.slice(-places)}`) ===
        reference.exactDecimal(digits, places)
      );
    },
  );
  t.throws(() => fx('1,5'), { message: /"1,5" is not a decimal literal/ });
});

test('sin and cos keep their error bound at every angle', (t) => {
  const quarterTurns = fc
    .bigInt(-(10n ** 9n), 10n ** 9n)
    .map((count) => (count * PI * reference.SCALE) / (2n * UNIT));
  holds(t, [fc.oneof(anyFixed, quarterTurns)], (angle) =>
    ['sin', 'cos'].every(
      (name) =>
        errorOf(Fixed[name](angle), reference[name](toDecimal(angle))) <= TRIGONOMETRY_ERROR,
    ),
  );
});

test('tan keeps it wherever the result is under 10,000, and saturates at a pole', (t) => {
  holds(t, [anyFixed], (angle) => {
    const tangent = (reference.sin(toDecimal(angle)) * UNIT) / reference.cos(toDecimal(angle));
    return (
      tangent ** 2n > (10_000n * UNIT) ** 2n ||
      errorOf(Fixed.tan(angle), tangent) <= TRIGONOMETRY_ERROR
    );
  });
  t.is(Fixed.tan(Fixed.asin(ONE)), MAX);
});

test('atan2 and atan keep it', (t) => {
  holds(
    t,
    [anyFixed, anyFixed.filter((x) => x !== 0n)],
    (y, x) =>
      errorOf(Fixed.atan2(y, x), reference.atan2(y, x)) <= TRIGONOMETRY_ERROR &&
      Fixed.atan(y) === Fixed.atan2(y, ONE),
    500,
  );
});

test('asin and acos keep it', (t) => {
  holds(
    t,
    [fc.bigInt(-ONE, ONE)],
    (a) =>
      Math.max(
        errorOf(Fixed.asin(a), reference.asin(a)),
        errorOf(Fixed.acos(a), PI / 2n - reference.asin(a)),
      ) <= TRIGONOMETRY_ERROR,
    500,
  );
});
