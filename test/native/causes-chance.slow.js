import { checkCause, createPlanted, test } from './planted.js';

const CLOCK = { args: ['--variation', 'clock'] };

// Plain runs differ only if a second ends between them.
test('rand seeded by the time is a clock, and the harmless reading is not blamed', (t) =>
  checkCause(
    t,
    'seed.c',
    { verdicts: ['fragile', 'flaky'], kind: 'clock', name: 'time()', step: 2 },
    CLOCK,
  ));

test('a time budget is a clock, at the reading in its loop', (t) =>
  checkCause(t, 'budget.cpp', { verdicts: ['fragile'], kind: 'clock', step: 5 }, CLOCK));

test('std::random_device is random, and the one for sparks is not blamed', (t) =>
  checkCause(t, 'device.cpp', {
    verdicts: ['flaky'],
    kind: 'random',
    name: 'std::random_device',
    step: 5,
  }));

test('/dev/urandom is random', (t) =>
  checkCause(t, 'urandom.c', { verdicts: ['flaky'], kind: 'random', name: '/dev/urandom' }));

test('in a static program nothing that needs a library is ruled out', async (t) => {
  const project = createPlanted(t, 'urandom.c', { flags: ['-static'] });
  const { cause } = (await project.json(['explain', 'sim', '--platform', 'native'])).scene
    .divergence;
  t.false(cause.proven);
  t.notRegex(cause.ruledOut.join('\n'), /randomness|clocks|heap|threads/);
  t.regex(
    cause.notTested.join('\n'),
    /^the system's randomness: .*Link the native target dynamically/m,
  );
  t.regex(cause.ruledOut.join('\n'), /with address randomisation off, runs still differ/);
});

test('a seed from the time that parts two builds is a clock, not what a rebuild seems to mend', async (t) => {
  const project = createPlanted(t, 'late.c', { builds: { 'native:clang': 'clang' } });
  const { scene, all } = await project.json(['explain', 'sim', '--platform', 'native']);
  t.like(scene.divergence.cause, { kind: 'clock', name: 'time()', proven: true }, all);
});
