import { Fixed, fx } from './fixed.ts';
import { squareRoot } from './square-root.ts';
import { Vec3 } from './vec3.ts';

export type Quat = { readonly x: Fixed; readonly y: Fixed; readonly z: Fixed; readonly w: Fixed };

const { ZERO, ONE, HALF, add, sub, mul, div, neg, sum } = Fixed;
const IDENTITY: Quat = { x: ZERO, y: ZERO, z: ZERO, w: ONE };
/** Above this cosine the arc's sine is too small to divide by, and the chord is as good as the arc. */
const NEARLY_PARALLEL = fx(0.999999);

export const Quat = {
  IDENTITY,
  /** `axis` has length 1. */
  fromAxisAngle(axis: Vec3, radians: Fixed): Quat {
    const half = mul(radians, HALF);
    return { ...Vec3.scale(axis, Fixed.sin(half)), w: Fixed.cos(half) };
  },
  /** `b`, then `a`. The product is renormalised, so that rounding cannot build up over a long run. */
  mul: (a: Quat, b: Quat): Quat =>
    normalize({
      x: sum([mul(a.w, b.x), mul(a.x, b.w), mul(a.y, b.z), neg(mul(a.z, b.y))]),
      y: sum([mul(a.w, b.y), mul(a.y, b.w), mul(a.z, b.x), neg(mul(a.x, b.z))]),
      z: sum([mul(a.w, b.z), mul(a.z, b.w), mul(a.x, b.y), neg(mul(a.y, b.x))]),
      w: sub(mul(a.w, b.w), Vec3.dot(a, b)),
    }),
  conjugate: (a: Quat): Quat => ({ x: neg(a.x), y: neg(a.y), z: neg(a.z), w: a.w }),
  rotate(rotation: Quat, point: Vec3): Vec3 {
    const cross = Vec3.cross(rotation, point);
    const twice = Vec3.add(cross, cross);
    return Vec3.add(Vec3.add(point, Vec3.scale(twice, rotation.w)), Vec3.cross(rotation, twice));
  },
  dot,
  normalize,
  slerp,
} as const;

function dot(a: Quat, b: Quat): Fixed {
  return add(Vec3.dot(a, b), mul(a.w, b.w));
}

/** Zero becomes the identity. */
function normalize({ x, y, z, w }: Quat): Quat {
  const length = Fixed.fromRaw(squareRoot(x * x + y * y + z * z + w * w));
  return length === ZERO
    ? IDENTITY
    : { x: div(x, length), y: div(y, length), z: div(z, length), w: div(w, length) };
}

/** Along the shorter arc. `t` is clamped to 0..1, whose ends give exactly `a` and `b`. */
function slerp(a: Quat, b: Quat, t: Fixed): Quat {
  if (t <= ZERO) return a;
  if (t >= ONE) return b;
  const cosine = dot(a, b);
  const [fromA, fromB] = weights(Fixed.abs(cosine), t);
  const signed = cosine < ZERO ? neg(fromB) : fromB;
  return normalize({
    ...Vec3.add(Vec3.scale(a, fromA), Vec3.scale(b, signed)),
    w: add(mul(a.w, fromA), mul(b.w, signed)),
  });
}

function weights(cosine: Fixed, t: Fixed): [Fixed, Fixed] {
  if (cosine > NEARLY_PARALLEL) return [sub(ONE, t), t];
  const angle = Fixed.acos(cosine);
  const sine = Fixed.sin(angle);
  return [div(Fixed.sin(mul(sub(ONE, t), angle)), sine), div(Fixed.sin(mul(t, angle)), sine)];
}
