import type { Variation } from './variation.ts';

export const minify: Variation = (seed) => [
  {
    label: 'minified or not',
    conditions: { seed },
    build: { flipsMinifying: true },
  },
];
