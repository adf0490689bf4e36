import test from 'ava';
import { check, expectVerdicts } from './cases.js';

const CORES = '(globalThis.navigator?.hardwareConcurrency ?? 2)';
const files = { 'count.js': `postMessage(${CORES});` };
const ASK_WORKER = `const worker = new Worker(new URL('../count.js', import.meta.url), { type: 'module' });
  x = (await new Promise((resolve) => (worker.onmessage = resolve))).data;`;
const SPLIT = `const shares = new Array(${CORES}).fill(0);
  for (let i = 0; i < 64; i++) shares[i % shares.length] += i;
  for (const share of shares) x += share;`;

test.serial('each way to count the cores is changed, and integer work passes', async (t) => {
  const { worker } = await expectVerdicts(t, 'cores', {
    files,
    faults: {
      named: { top: "import { cpus } from 'node:os';", create: 'x = cpus().length;' },
      parallelism: {
        top: "import { availableParallelism as count } from 'node:os';",
        create: 'x = count();',
      },
      whole: { top: "import os from 'os';", create: 'x = os.cpus().length;' },
      worker: { create: ASK_WORKER },
    },
    innocent: {
      integers: { step: SPLIT },
      sniffs: { create: "x = +('navigator' in globalThis);" },
      agent: {
        step: SPLIT,
        create: "if (typeof navigator === 'object') navigator.userAgent.match(/Safari/);",
      },
    },
  });
  t.notRegex(worker.notices.join(), /may not reach/);
});

test.serial('cores holds in a page and its workers', async (t) => {
  const keys = "desktop: 'chromium',";
  await expectVerdicts(t, 'cores', {
    files,
    args: ['--platform', 'chromium'],
    faults: { page: { keys, create: `x = ${CORES};` }, worker: { keys, create: ASK_WORKER } },
    innocent: { integers: { keys, step: SPLIT } },
  });
});

test.serial('explain names cores', async (t) => {
  const scenes = { split: { create: `x = ${CORES};` } };
  const { split } = await check(t, scenes, ['explain', 'split', '--variation', 'cores']);
  t.like(split.divergence.cause, {
    kind: 'cores',
    proven: true,
    summary: 'the result depends on the number of cores',
  });
});
