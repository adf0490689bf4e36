import { needsOwnFrames, type Variation } from './variation.ts';

export const halfRate: Variation = (seed) => [
  {
    label: 'a step every other frame',
    conditions: { frames: 'half-rate', seed },
    obstacle: needsOwnFrames,
  },
];
