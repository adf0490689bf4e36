import { needsScript, type Variation } from './variation.ts';

export const restore: Variation = (seed) => [
  {
    label: 'rollback',
    conditions: { restore: 'rollback', seed },
    obstacle: needsScript('save', 'restore'),
  },
  {
    label: 'late join',
    conditions: { restore: 'late-join', seed },
    obstacle: needsScript('save', 'restore'),
  },
];
