import { Fixed, fx, type Literal } from './fixed.ts';
import { squareRoot } from './square-root.ts';

export type Vec3 = { readonly x: Fixed; readonly y: Fixed; readonly z: Fixed };

const { add, sub, mul, div, toFloat, fromFloat } = Fixed;

export function v3<X extends number, Y extends number, Z extends number>(
  x: Literal<X>,
  y: Literal<Y>,
  z: Literal<Z>,
): Vec3 {
  return { x: fx(x), y: fx(y), z: fx(z) };
}

/** Metres from whole centimetres, for laying out a level in loops. */
export function cm(x: bigint, y: bigint, z: bigint): Vec3 {
  return { x: Fixed.ratio(x, 100n), y: Fixed.ratio(y, 100n), z: Fixed.ratio(z, 100n) };
}

export interface FloatVector {
  x: number;
  y: number;
  z: number;
}

export const Vec3 = {
  ZERO: v3(0, 0, 0),
  X: v3(1, 0, 0),
  Y: v3(0, 1, 0),
  Z: v3(0, 0, 1),
  add: (a: Vec3, b: Vec3): Vec3 => ({ x: add(a.x, b.x), y: add(a.y, b.y), z: add(a.z, b.z) }),
  sub: (a: Vec3, b: Vec3): Vec3 => ({ x: sub(a.x, b.x), y: sub(a.y, b.y), z: sub(a.z, b.z) }),
  mul: (a: Vec3, b: Vec3): Vec3 => ({ x: mul(a.x, b.x), y: mul(a.y, b.y), z: mul(a.z, b.z) }),
  scale: (a: Vec3, factor: Fixed): Vec3 => ({
    x: mul(a.x, factor),
    y: mul(a.y, factor),
    z: mul(a.z, factor),
  }),
  dot: (a: Vec3, b: Vec3): Fixed => add(add(mul(a.x, b.x), mul(a.y, b.y)), mul(a.z, b.z)),
  cross: (a: Vec3, b: Vec3): Vec3 => ({
    x: sub(mul(a.y, b.z), mul(a.z, b.y)),
    y: sub(mul(a.z, b.x), mul(a.x, b.z)),
    z: sub(mul(a.x, b.y), mul(a.y, b.x)),
  }),
  /** Rounds down. The squares are summed unrounded, so a long vector's length does not saturate early. */
  length: (a: Vec3): Fixed => Fixed.fromRaw(squareRoot(a.x * a.x + a.y * a.y + a.z * a.z)),
  distance: (a: Vec3, b: Vec3): Fixed => Vec3.length(Vec3.sub(a, b)),
  /** Zero stays zero. */
  normalize(a: Vec3): Vec3 {
    const length = Vec3.length(a);
    return { x: div(a.x, length), y: div(a.y, length), z: div(a.z, length) };
  },
  toFloats: (a: Vec3): FloatVector => ({ x: toFloat(a.x), y: toFloat(a.y), z: toFloat(a.z) }),
  fromFloats: (a: FloatVector): Vec3 => ({
    x: fromFloat(a.x),
    y: fromFloat(a.y),
    z: fromFloat(a.z),
  }),
} as const;
