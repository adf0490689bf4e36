import { needsHooks, type Variation } from './variation.ts';

export const restore: Variation = (seed) => [
  { label: 'rollback', conditions: { restore: 'rollback', seed }, obstacle: needsHooks('save', 'restore') },
  { label: 'late join', conditions: { restore: 'late-join', seed }, obstacle: needsHooks('save', 'restore') },
];
