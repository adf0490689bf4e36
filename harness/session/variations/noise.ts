import { needsHooks, type Variation } from './variation.ts';

export const noise: Variation = (seed) => [
  { label: 'host events', conditions: { noise: 'hook', seed }, obstacle: needsHooks('hostEvent') },
  {
    label: 'real input',
    conditions: { noise: 'browser', seed },
    capability: 'input',
    obstacle: (features) =>
      features.includes('inputListener') ? undefined : needsHooks('hostEvent')(features),
  },
];
