import { replaceMath } from '../ambient.ts';
import { mix32 } from '../random.ts';

const float = new Float64Array(1);
const words = new Uint32Array(float.buffer);
const bits = new BigInt64Array(float.buffer);

/** Moves every approximate Math result by one ULP, up or down by the seed, the function and its arguments alone. */
export function nudgeMath(seed: number): void {
  replaceMath((name, original) => {
    const functionSeed = [...name].reduce(
      (hash, letter) => mix32(hash ^ letter.charCodeAt(0)),
      mix32(seed),
    );
    return (...args) => {
      const result = original(...args);
      if (isExactEverywhere(result)) return result;
      const hash = (original.length === 1 ? args.slice(0, 1) : args).reduce(
        mixNumber,
        functionSeed,
      );
      float[0] = result;
      bits[0]! += hash & 1 ? 1n : -1n;
      return float[0];
    };
  });
}

/** Engines agree on such results, and sound code relies on them: Math.pow(2, -3) is 0.125. */
function isExactEverywhere(result: number): boolean {
  if (!Number.isFinite(result) || Number.isInteger(result)) return true;
  // Scaling makes a subnormal normal, so that a power of two has no fraction bits.
  float[0] = result * 18446744073709551616;
  return words[0] === 0 && (words[1]! & 0xfffff) === 0;
}

function mixNumber(hash: number, value: number): number {
  float[0] = value;
  return mix32(mix32(hash ^ words[0]!) ^ words[1]!);
}
