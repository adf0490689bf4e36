/** Scrambles 32 bits (the finaliser of MurmurHash3). */
export function mix32(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** The harness's own randomness, which the sim cannot see or draw from. */
export class SeededRandom {
  private state: number;

  constructor(seed = 0) {
    this.state = mix32(seed);
  }

  /** A whole number from `lowest` to `highest`, both included. */
  between(lowest: number, highest: number): number {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    return lowest + (mix32(this.state) % (highest - lowest + 1));
  }

  /** From 0 up to 1, as `Math.random` gives. */
  fraction(): number {
    return this.between(0, 0xffff_ffff) / 0x1_0000_0000;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.between(0, last);
      [result[last], result[other]] = [result[other]!, result[last]!];
    }
    return result;
  }
}
