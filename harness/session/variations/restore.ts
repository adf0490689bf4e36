import { needsHooks, type Variation, type VariationCase } from './variation.ts';

export const needsSnapshots: VariationCase['obstacle'] = (features) =>
  needsHooks('save', 'restore')(features) ??
  (features.includes('virtualTime')
    ? 'under virtual time the clocks and timers are state that save() cannot reach'
    : undefined);

export const restore: Variation = (seed) => [
  { label: 'rollback', conditions: { restore: 'rollback', seed }, obstacle: needsSnapshots },
  { label: 'late join', conditions: { restore: 'late-join', seed }, obstacle: needsSnapshots },
];
