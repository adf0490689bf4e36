import { needsScript, type Variation } from './variation.ts';

export const sound: Variation = (seed) => [
  { label: 'sound on', conditions: { audio: true, seed }, obstacle: needsScript('audio') },
];
