import { readFileSync } from 'node:fs';
import test from 'ava';
import { readJestResults, readTap } from '../../harness/warden/tools/test-results.ts';

// What Jest 30, Vitest 3 and Mocha 12 wrote for a passing, a failing and a skipped test. The first two also had a file that does not load.
const stored = (name) => readFileSync(new URL(`results/${name}`, import.meta.url), 'utf8');

for (const runner of ['jest', 'vitest']) {
  test(`${runner}: each failure has its place, without the runner's own stack`, (t) => {
    const results = readJestResults(stored(`${runner}.json`), '/game');
    t.like(results, { passed: 1, failed: 2, skipped: 1 });
    const messages = Object.fromEntries(results.failures.map((one) => [one.name, one.message]));
    t.regex(messages['a.test.js: sums carries'], /41[^]*a\.test\.js:1:\d+\)?$/);
    t.regex(messages['b.test.js'], /Cannot find module '\.\/absent'/);
  });
}

test("mocha: each failure has its place, without the runner's own stack", (t) => {
  const results = readTap(stored('mocha.tap'));
  t.like(results, { passed: 1, failed: 1, skipped: 1, failures: [{ name: 'sums carries' }] });
  t.regex(results.failures[0].message, /^41 == 42[^]*a\.test\.js:1:\d+\)$/);
});

test('TAP that ends before its plan does, or bails out, has a failure', (t) => {
  t.like(readTap('1..1\nok 1 a\n'), { passed: 1, failed: 0 });
  // Only the end of a long output is kept.
  t.like(readTap('ok 3 c\n1..3\n'), { failed: 0 });
  t.like(readTap('1..3\nok 1 a\n'), { passed: 1, failed: 1 });
  const { failures } = readTap('1..2\nok 1 a\nBail out! no level\n');
  t.regex(failures[0].message, /no level/);
});

test('node --test: a file that does not load fails with what it printed', (t) => {
  const tap =
    '# Error: no level\n# Subtest: a.js\nnot ok 1 - a.js\n  ---\n  exitCode: 1\n  ...\n1..1\n';
  t.regex(readTap(tap).failures[0].message, /^Error: no level/);
});
