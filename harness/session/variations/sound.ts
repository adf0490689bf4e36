import { needsHooks, type Variation } from './variation.ts';

export const sound: Variation = (seed) => [
  { label: 'sound on', conditions: { audio: true, seed }, obstacle: needsHooks('audio') },
];
