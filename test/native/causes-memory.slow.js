import { checkCause, test } from './planted.js';

const HEAP = { args: ['--variation', 'heap'] };

test('heap: an unwritten member is uninitialised, at its allocation', (t) =>
  checkCause(t, 'member.cpp', { verdicts: ['fragile'], kind: 'uninitialised', step: 5 }, HEAP));

test('an unwritten local that holds an address is uninitialised, and not address', (t) =>
  checkCause(
    t,
    'local.c',
    { verdicts: ['flaky'], kind: 'uninitialised' },
    { flags: ['-DLEAVE_ADDRESS'] },
  ));

test('an unwritten local is the cause between GCC and Clang', (t) =>
  checkCause(
    t,
    'local.c',
    { verdicts: ['diverged'], kind: 'uninitialised' },
    { builds: { 'native:clang': 'clang' } },
  ));

test('heap: an unwritten local on a fresh part of the stack is not blamed on the heap', (t) =>
  checkCause(
    t,
    'local.c',
    { verdicts: ['fragile'], kind: 'uninitialised', name: 'uninitialised local variables' },
    { ...HEAP, flags: ['-DDEEP'] },
  ));
