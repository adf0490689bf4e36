import test from 'ava';
import { expectVerdicts, savingScene } from './cases.js';

test.serial(
  'timers fires a slow interval, and only plain runs say that it is pending',
  async (t) => {
    const { bar } = await expectVerdicts(t, 'timers', {
      faults: { gold: { create: 'setInterval(() => x++, 60_000);' } },
      innocent: { bar: { create: 'let shown; setInterval(() => (shown = n), 60_000);' } },
    });
    t.regex(bar.notices.join(), /still pending.*--variation timers/);
    t.false(bar.runs.some(({ variation, notices }) => variation === 'timers' && notices));
  },
);

test.serial('cores reaches navigator, whether or not this Node has one', async (t) => {
  await expectVerdicts(t, 'cores', {
    faults: { split: { create: 'x = globalThis.navigator?.hardwareConcurrency ?? 2;' } },
  });
});

test.serial('alias fails a shallow snapshot, of which restore gives a notice', async (t) => {
  const { shallow } = await expectVerdicts(t, 'restore,alias', {
    faults: { shallow: savingScene('{ ...game }') },
  });
  t.is(shallow.findings.length, 1);
  t.regex(shallow.findings[0].message, /alias/);
  t.regex(shallow.notices.join(), /save\(\)\.at\[0\] changed.*--variation alias/);
});
