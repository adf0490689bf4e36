import type { Variation } from './variation.ts';

const YEAR_MS = 365 * 24 * 3600 * 1000;

export const clock: Variation = (seed) => {
  const offsetMs = (seed * 2_654_435_761) % YEAR_MS;
  return [
    // At this rate any time budget runs out at once.
    {
      label: 'fast, in 2071',
      conditions: { clock: { startMs: Date.UTC(2071, 0) + offsetMs, rate: 1e6 }, seed },
    },
    // No slower, or a scene that waits on the clock would seem to hang.
    {
      label: 'slow, in 1999',
      conditions: { clock: { startMs: Date.UTC(1999, 0) + offsetMs, rate: 1 / 20 }, seed },
    },
  ];
};
