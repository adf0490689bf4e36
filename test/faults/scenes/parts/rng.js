/** Plain data, so that a scene can save it. */
export function createRng(seed) {
  return { state: seed >>> 0 };
}

/** From 0 up to 1, by a linear congruential step. */
export function nextRandom(rng) {
  rng.state = (Math.imul(rng.state, 1664525) + 1013904223) >>> 0;
  return rng.state / 4294967296;
}
