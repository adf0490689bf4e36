import { needsHooks, type Variation } from './variation.ts';

export const capture: Variation = (seed) => [
  {
    label: 'a real canvas',
    conditions: { capture: true, seed },
    capability: 'canvas',
    obstacle: needsHooks('render'),
  },
];
