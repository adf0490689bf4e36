import type { Variation } from './variation.ts';

export const jit: Variation = (seed) => [
  { label: 'no optimising compiler', conditions: { jit: 'baseline', seed }, capability: 'jit' },
];
