import type { Variation } from './variation.ts';

export const rerun: Variation = (seed) => [
  { label: 'second create()', conditions: { rerun: true, seed } },
];
