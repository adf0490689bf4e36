import { checkCause, test } from './planted.js';

const REPEATED = { args: ['--repeat', '6'] };

test('cores: a sum that is split by the number of cores is threads', (t) =>
  checkCause(
    t,
    'split.cpp',
    { verdicts: ['fragile'], kind: 'threads', name: 'get_nprocs()' },
    { args: ['--variation', 'cores'] },
  ));

test("results in the order in which a pool's workers finish are threads", (t) =>
  checkCause(t, 'pool.cpp', { verdicts: ['flaky'], kind: 'threads', name: 'threads' }, REPEATED));

test('lost updates are a data race', (t) =>
  checkCause(
    t,
    'race.c',
    { verdicts: ['flaky'], kind: 'threads', name: 'a data race', hasLine: false },
    REPEATED,
  ));
