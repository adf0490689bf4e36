import type { Variation } from './variation.ts';

/** Two patterns, since rounding can swallow a nudge one way and not the other. */
export const math: Variation = (seed) =>
  [1, 2].map((pattern) => ({
    label: `one ULP, pattern ${pattern}`,
    conditions: { nudgeMath: true, seed: seed * 2 + pattern },
  }));
