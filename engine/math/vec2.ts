import { Fixed, fx, type Literal } from './fixed.ts';
import { squareRoot } from './square-root.ts';

export type Vec2 = { readonly x: Fixed; readonly y: Fixed };

const { add, sub, mul, div } = Fixed;

export function v2<X extends number, Y extends number>(x: Literal<X>, y: Literal<Y>): Vec2 {
  return { x: fx(x), y: fx(y) };
}

export const Vec2 = {
  ZERO: v2(0, 0),
  add: (a: Vec2, b: Vec2): Vec2 => ({ x: add(a.x, b.x), y: add(a.y, b.y) }),
  sub: (a: Vec2, b: Vec2): Vec2 => ({ x: sub(a.x, b.x), y: sub(a.y, b.y) }),
  mul: (a: Vec2, b: Vec2): Vec2 => ({ x: mul(a.x, b.x), y: mul(a.y, b.y) }),
  scale: (a: Vec2, factor: Fixed): Vec2 => ({ x: mul(a.x, factor), y: mul(a.y, factor) }),
  dot: (a: Vec2, b: Vec2): Fixed => add(mul(a.x, b.x), mul(a.y, b.y)),
  cross: (a: Vec2, b: Vec2): Fixed => sub(mul(a.x, b.y), mul(a.y, b.x)),
  /** Rounds down. The squares are summed unrounded, so a long vector's length does not saturate early. */
  length: (a: Vec2): Fixed => Fixed.fromRaw(squareRoot(a.x * a.x + a.y * a.y)),
  distance: (a: Vec2, b: Vec2): Fixed => Vec2.length(Vec2.sub(a, b)),
  /** Zero stays zero. */
  normalize(a: Vec2): Vec2 {
    const length = Vec2.length(a);
    return { x: div(a.x, length), y: div(a.y, length) };
  },
  fromAngle: (radians: Fixed): Vec2 => ({ x: Fixed.cos(radians), y: Fixed.sin(radians) }),
} as const;
