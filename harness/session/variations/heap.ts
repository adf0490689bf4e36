import type { Variation } from './variation.ts';

export const heap: Variation = (seed) => [
  {
    label: 'other contents',
    conditions: { seed },
    obstacle: () => 'it applies only to native programs',
  },
];
