import type { Variation, VariationCase } from './variation.ts';

const obstacle: VariationCase['obstacle'] = (features) =>
  features.includes('virtualTime')
    ? "under virtual time the scene's calls of advance() decide when timers come due"
    : undefined;

export const timers: Variation = (seed) => [
  { label: '60 steps a second', conditions: { timers: { stepMs: 1000 / 60 }, seed }, obstacle },
  // As in a game that was left paused. Slow timers come due in the shortest scene.
  { label: 'a step a day', conditions: { timers: { stepMs: 86_400_000 }, seed }, obstacle },
];
