import { needsScript, type Variation } from './variation.ts';

export const noise: Variation = (seed) => [
  { label: 'host events', conditions: { noise: 'hook', seed }, obstacle: needsScript('hostEvent') },
  {
    label: 'real input',
    conditions: { noise: 'browser', seed },
    capability: 'input',
    obstacle: (features) =>
      features.includes('inputListener') ? undefined : needsScript('hostEvent')(features),
  },
];
