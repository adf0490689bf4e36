import test from 'ava';
import { Fixed, fx, itemAt, Quat, Rng, v2, v3, Vec2, Vec3 } from '../../engine/index.ts';

const turn = (radians) => Quat.fromAxisAngle(Vec3.Z, radians);
const isNear = (a, b, lastPlaces = 16n) =>
  Object.keys(b).every((key) => Fixed.abs(a[key] - b[key]) <= lastPlaces);

test('Vec2', (t) => {
  const [a, b] = [v2(3, 4), v2(-1, 2)];
  t.deepEqual(
    [Vec2.add(a, b), Vec2.sub(a, b), Vec2.mul(a, b), Vec2.scale(a, fx(0.5))],
    [v2(2, 6), v2(4, 2), v2(-3, 8), v2(1.5, 2)],
  );
  t.deepEqual(
    [Vec2.dot(a, b), Vec2.cross(a, b), Vec2.length(a), Vec2.distance(v2(4, 6), v2(1, 2))],
    [fx(5), fx(10), fx(5), fx(5)],
  );
  t.deepEqual([Vec2.normalize(v2(0, -7)), Vec2.normalize(Vec2.ZERO)], [v2(0, -1), Vec2.ZERO]);
  t.is(Vec2.length(v2(300000, 400000)), fx(500000));
  t.is(Vec2.length({ x: Fixed.MIN, y: Fixed.MIN }), Fixed.MAX);
});

test('Vec3', (t) => {
  const [a, b] = [v3(2, 3, 6), v3(1, -1, 2)];
  t.deepEqual(
    [Vec3.add(a, b), Vec3.sub(a, b), Vec3.mul(a, b), Vec3.cross(a, b)],
    [v3(3, 2, 8), v3(1, 4, 4), v3(2, -3, 12), v3(12, 2, -5)],
  );
  t.deepEqual(
    [Vec3.dot(a, b), Vec3.length(a), Vec3.distance(Vec3.add(a, b), b)],
    [fx(11), fx(7), fx(7)],
  );
  t.deepEqual([Vec3.normalize(v3(0, 0, 9)), Vec3.normalize(Vec3.ZERO)], [Vec3.Z, Vec3.ZERO]);
});

test('a dot product folds left to right', (t) => {
  t.is(Vec3.dot({ x: Fixed.MAX, y: fx(1), z: fx(-1) }, v3(1, 1, 1)), Fixed.MAX - Fixed.ONE);
});

test('a quaternion product rotates by the right one first', (t) => {
  const quarter = Fixed.asin(Fixed.ONE);
  const both = Quat.mul(Quat.fromAxisAngle(Vec3.X, quarter), turn(quarter));
  t.true(isNear(Quat.rotate(both, Vec3.X), Vec3.Z));
  t.true(isNear(Quat.rotate(Quat.conjugate(both), Vec3.Z), Vec3.X));
});

test('quaternions renormalise when multiplied', (t) => {
  t.deepEqual(Quat.mul({ ...Vec3.ZERO, w: fx(3) }, Quat.IDENTITY), Quat.IDENTITY);
  const nudge = Quat.fromAxisAngle(Vec3.normalize(v3(1, 2, 3)), fx(0.01));
  const spun = Array.from({ length: 2000 }).reduce(
    (rotation) => Quat.mul(rotation, nudge),
    Quat.IDENTITY,
  );
  t.true(Fixed.abs(Quat.dot(spun, spun) - Fixed.ONE) <= 8n);
});

test('slerp ends at a and b, and moves evenly along the shorter arc', (t) => {
  const [a, b] = [turn(fx(0.2)), turn(fx(2.2))];
  t.deepEqual([Quat.slerp(a, b, Fixed.ZERO), Quat.slerp(a, b, Fixed.ONE)], [a, b]);
  t.true(isNear(Quat.slerp(a, b, fx(0.25)), turn(fx(0.7))));
  t.true(isNear(Quat.slerp(a, turn(Fixed.add(fx(2.2), Fixed.TAU)), fx(0.25)), turn(fx(0.7))));
  t.true(isNear(Quat.slerp(a, a, Fixed.HALF), a));
});

test('seed 42 gives the golden draws, fractions and ranges', (t) => {
  const twice = (draw) => Rng.times(Rng.seed(42n), 2n, draw)[0];
  t.deepEqual(twice(Rng.next), [0xbdd732262feb6e95n, 0x28efe333b266f103n]);
  t.deepEqual(twice(Rng.fraction), [0x2feb6e95n, 0xb266f103n]);
  t.deepEqual(
    twice((rng) => Rng.range(rng, 0n, 100n)),
    [74n, 15n],
  );
  t.deepEqual(
    twice((rng) => Rng.range(rng, -50n, 50n)),
    [24n, -35n],
  );
});

test('a pick costs one draw, and an index outside its list throws', (t) => {
  const rng = Rng.seed(42n);
  t.deepEqual(Rng.pick(rng, ['a', 'b', 'c', 'd']), ['c', Rng.next(rng)[1]]);
  t.deepEqual([itemAt([5, 0], 1n), itemAt([5, 0], 0)], [0, 5]);
  t.throws(() => itemAt([5, 0], 2n), { message: 'A list of 2 has no item 2.' });
  t.throws(() => Rng.pick(rng, []), { instanceOf: RangeError });
});

test('an rng is a value, so one that is not threaded repeats itself', (t) => {
  const rng = Rng.seed(42n);
  t.is(rng, 42n);
  t.deepEqual(Rng.next(rng), Rng.next(rng));
});
