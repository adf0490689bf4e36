import { checkCause, test } from './planted.js';

test('heap: a map by pointer is address, and uninitialised memory is ruled out', async (t) => {
  const { cause } = await checkCause(
    t,
    'pointers.cpp',
    { verdicts: ['fragile'], kind: 'address' },
    { args: ['--variation', 'heap'] },
  );
  t.regex(cause.ruledOut.join('\n'), /^uninitialised heap memory.*\nuninitialised local variables/);
});

test('a hash of a pointer is address', (t) =>
  checkCause(t, 'pointers.cpp', { verdicts: ['flaky'], kind: 'address' }, { flags: ['-DHASHED'] }));

test("a global's address is address", (t) =>
  checkCause(t, 'global.c', { verdicts: ['flaky'], kind: 'address', hasLine: false }));
