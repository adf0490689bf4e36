import { needsSnapshots } from './restore.ts';
import type { Variation } from './variation.ts';

export const alias: Variation = (seed) => [
  {
    label: 'rollback with no clone',
    conditions: { restore: 'alias', seed },
    obstacle: needsSnapshots,
  },
];
