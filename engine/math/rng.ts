import { Fixed } from './fixed.ts';
import { itemAt } from './item-at.ts';
import type { Vec3 } from './vec3.ts';

/** SplitMix64's state. It is a value: every draw returns its result and the next rng. */
export type Rng = bigint & { readonly brand: 'Rng' };

export type Drawn<Result> = readonly [result: Result, next: Rng];

export const Rng = {
  seed: (seed: bigint): Rng => BigInt.asUintN(64, seed) as Rng,
  next,
  range,
  between,
  /** From 0 up to 1: a draw's low 32 bits. */
  fraction(rng: Rng): Drawn<Fixed> {
    const [draw, after] = next(rng);
    return [Fixed.fromRaw(BigInt.asUintN(32, draw)), after];
  },
  /** One item of a list that is not empty. */
  pick<Item>(rng: Rng, list: readonly Item[]): Drawn<Item> {
    const [index, after] = range(rng, 0n, BigInt(list.length));
    return [itemAt(list, index), after];
  },
  /** A point in the box from `-half` to `half`. */
  inBox(rng: Rng, half: Vec3): Drawn<Vec3> {
    const [x, afterX] = between(rng, Fixed.neg(half.x), half.x);
    const [y, afterY] = between(afterX, Fixed.neg(half.y), half.y);
    const [z, after] = between(afterY, Fixed.neg(half.z), half.z);
    return [{ x, y, z }, after];
  },
  /** Threads the rng through `count` calls of `draw`. */
  times<Result>(
    rng: Rng,
    count: bigint,
    draw: (rng: Rng, index: bigint) => Drawn<Result>,
  ): Drawn<Result[]> {
    const results: Result[] = [];
    let current = rng;
    for (let index = 0n; index < count; index++) {
      const [result, after] = draw(current, index);
      results.push(result);
      current = after;
    }
    return [results, current];
  },
} as const;

function next(rng: Rng): Drawn<bigint> {
  const state = BigInt.asUintN(64, rng + 0x9e3779b97f4a7c15n);
  const first = BigInt.asUintN(64, (state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
  const second = BigInt.asUintN(64, (first ^ (first >> 27n)) * 0x94d049bb133111ebn);
  return [second ^ (second >> 31n), state as Rng];
}

/** An integer from `low` up to, and not including, `high`. */
function range(rng: Rng, low: bigint, high: bigint): Drawn<bigint> {
  const [draw, after] = next(rng);
  return [low + ((draw * (high - low)) >> 64n), after];
}

function between(rng: Rng, low: Fixed, high: Fixed): Drawn<Fixed> {
  return range(rng, low, high) as Drawn<Fixed>;
}
