import { needsOwnFrames, type Variation } from './variation.ts';

export const render: Variation = (seed) =>
  ([30, 60, 144, 'uneven'] as const).map((frames) => ({
    label: `${frames} fps`,
    conditions: { frames, seed },
    obstacle: needsOwnFrames,
  }));
