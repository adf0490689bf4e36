import test from 'ava';
import { counterScene } from '../../support/project.js';
import { check, expectVerdicts } from './cases.js';

const SLEEP = 'const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));';

test.serial('every kind of timer that changes the sim is caught', async (t) => {
  await expectVerdicts(t, 'timers', {
    faults: {
      load: { top: 'let late = 0; setTimeout((by) => (late = by), 6e4, 5);', step: 'x += late;' },
      'one-step': { steps: '[1]', create: 'setTimeout(() => x++, 3.6e6).unref();' },
      chain: { top: SLEEP, create: 'sleep(6e4).then(() => sleep(6e4)).then(() => x++);' },
      crowded: { create: 'setInterval(() => {}, 1); setTimeout(() => x++, 6e4);' },
      module: {
        top: "import { setInterval as every } from 'node:timers';",
        create: 'every(() => x++, 6e4);',
      },
      promises: {
        top: "import { setTimeout as wait } from 'node:timers/promises';",
        create: 'wait(6e4, 2).then((by) => (x += by));',
      },
      promisified: {
        top: "import { promisify } from 'node:util';",
        create: 'promisify(setTimeout)(6e4).then(() => x++);',
      },
      refreshed: {
        create:
          'let calls = 0; const timer = setTimeout(() => (calls++ ? x++ : timer.refresh()), 6e4);',
      },
    },
  });
});

test.serial('timers that are awaited, cleared or harmless pass', async (t) => {
  await expectVerdicts(t, 'timers', {
    innocent: {
      none: { create: '(async () => { for (let i = 0; i < 500; i++) { await 0; x++; } })();' },
      awaits: counterScene({
        top: `${SLEEP} await sleep(5);`,
        create: 'await sleep(5);',
        step: 'await sleep(1); x++;',
      }).replace('step(input)', 'async step()'),
      'awaits-later': counterScene({
        top: SLEEP,
        create: 'let next;',
        step: 'await next; next = sleep(2);',
      }).replace('step(input)', 'async step()'),
      cleared: {
        top: "import { clearTimeout as clear } from 'node:timers';",
        create: `const set = () => setTimeout(() => x++, 6e4);
          clearTimeout(set()); clearInterval(+set()); clear(set()); set().close();
          const last = set(); clearTimeout(last); last.refresh();`,
      },
      heartbeat: {
        create: 'const dog = setTimeout(() => x++, 5e4); setInterval(() => dog.refresh(), 1e3);',
      },
      once: { create: 'let calls = 0; setTimeout(() => calls++ && x++, 1);', steps: '[5000]' },
      busy: {
        steps: '[5000]',
        create: 'const again = () => setTimeout(again, 0); again(); setInterval(() => {}, 1);',
      },
      'async-callback': { create: 'setInterval(() => new Promise(() => {}), 1000);' },
    },
  });
});

test.serial('in a page, frames and idle callbacks come due', async (t) => {
  const keys = "desktop: 'chromium',";
  const later = (name, code) =>
    `let calls = 0; const again = (given) => { if (++calls > 30) { ${code} } ${name}(again); }; ${name}(again);`;
  await expectVerdicts(t, 'timers', {
    args: ['--platform', 'chromium'],
    faults: {
      frame: { keys, create: later('requestAnimationFrame', 'x++;') },
      idle: { keys, create: later('requestIdleCallback', 'x++;') },
    },
    innocent: {
      drains: { keys, create: later('requestIdleCallback', 'while (given.timeRemaining() > 0);') },
      cancelled: { keys, create: 'cancelAnimationFrame(requestAnimationFrame(() => x++));' },
    },
  });
});

test.serial('timers cannot apply under virtual time', async (t) => {
  const scenes = { virtual: { keys: "time: 'virtual'," } };
  const { virtual } = await check(t, scenes, ['verify', '--variation', 'timers']);
  t.is(virtual.verdict, 'unverified');
  t.regex(virtual.findings[0].message, /advance\(\) decide when timers come due/);
});

test.serial('explain finds the step after which the timer fired', async (t) => {
  const scenes = { late: { step: 'if (n === 7) setTimeout(() => x++, 6e4);' } };
  const { late } = await check(t, scenes, ['explain', 'late', '--variation', 'timers']);
  t.like(late.divergence, { step: 8, cause: { kind: 'timers', step: 7, proven: true } });
});
