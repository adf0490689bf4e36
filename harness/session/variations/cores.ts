import { plural } from '../../system/words.ts';
import type { Variation } from './variation.ts';

/** Above the usual thresholds, and a prime, so that work does not split evenly. */
export const MANY_CORES = 17;

export const cores: Variation = (seed) =>
  [1, MANY_CORES].map((count) => ({
    label: plural(count, 'core'),
    conditions: { cores: count, seed },
  }));
