import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { launch } from 'puppeteer-core';
import which from 'which';
import { explain } from '../../dist/index.js';
import { findChromium } from '../../platforms/chromium/find.ts';
import { chromiumFlags } from '../../platforms/chromium/flags.ts';
import { catalog } from '../faults/catalog.js';
import { faultsProject } from '../faults/project.js';
import { testNeeding } from '../support/needs.js';
import { repository } from '../support/project.js';

function sourceOf(name) {
  return readFileSync(join(repository, `test/faults/scenes/${name}.scene.js`), 'utf8');
}

function guiltySite(name) {
  const lines = sourceOf(name).split('\n');
  return `scenes/${name}.scene.js:${lines.findIndex((line) => line.endsWith('// fault')) + 1}`;
}

/** Every value that a flat scene reports. It uses nothing around it, so that a page can run it. */
async function playBare(source) {
  const { default: scene } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const sim = scene.create();
  const records = [];
  for (let step = 1; step <= scene.steps.at(-1); step++) {
    sim.step();
    sim.transforms({ add2d: (...values) => records.push(values.join()) });
  }
  return records.join(' ');
}

/** A newer Node may share Chromium's maths. That is found out without samesim, whose word on it is under test. */
async function isSameInChromium(name) {
  const browser = await launch({
    executablePath: findChromium(undefined, '.'),
    pipe: true,
    args: chromiumFlags(),
    timeout: 0,
  });
  try {
    const page = await browser.newPage();
    return (await page.evaluate(playBare, sourceOf(name))) === (await playBare(sourceOf(name)));
  } finally {
    await browser.close();
  }
}

for (const {
  name,
  verdict,
  variation,
  alsoUnder,
  platform = 'node',
  repeat,
  step,
  entity,
  difference,
  cause,
  call,
  hook,
} of catalog) {
  const testHere =
    platform === 'jsc' ? testNeeding('jsc', which.sync('jsc', { nothrow: true })) : test.serial;
  testHere(
    `${name} is ${verdict}, and its cause is proven to be ${call ?? hook ?? cause}`,
    async (t) => {
      const options = {
        cwd: faultsProject(t).root,
        scene: name,
        platforms: [platform],
        variations: variation ? [variation] : [],
      };
      let report;
      // A rare fault is hunted in small rounds, which mostly ends far sooner than `repeat` runs would.
      for (let runs = 0; runs < (repeat ?? 1) && report?.exitCode !== 1; runs += 7)
        report = await explain({ ...options, repeat: repeat && 8 });
      const hasAgreed = cause === 'math' && report.scenes[0].verdict === 'agreed';
      if (hasAgreed) {
        t.true(
          await isSameInChromium(name),
          'the scene differs between Node and Chromium, and samesim says that it agrees',
        );
        if (!alsoUnder)
          return t.log(
            `not explained: this Node and Chromium agree on ${call}, and no variation reaches it`,
          );
        report = await explain({ ...options, platforms: ['node'], variations: alsoUnder });
      }
      const [{ divergence, ...scene }] = report.scenes;
      t.like(
        { exitCode: report.exitCode, ...scene },
        { exitCode: 1, verdict: hasAgreed ? 'fragile' : verdict },
      );
      t.like(
        divergence,
        JSON.parse(
          JSON.stringify({ step, entity, difference, cause: { kind: cause, hook, proven: true } }),
        ),
      );
      t.not(divergence.entity, undefined);
      if (!call) return;
      t.true(divergence.cause.name.includes(call), divergence.cause.name);
      t.is(divergence.cause.site, guiltySite(name));
      if (cause === 'math') t.is(divergence.cure.outcome, call === '**' ? 'not enough' : 'works');
    },
  );
}

test.serial('a repaired twin is not blamed', async (t) => {
  const { exitCode, stdout } = await faultsProject(t).run([
    'explain',
    'deep-random-repaired',
    '--platform',
    'node',
    '--variation',
    'clock',
  ]);
  t.is(exitCode, 0);
  t.regex(stdout, /There is no difference to explain/);
});

test.serial('an order that moved names the skipped entities behind it', async (t) => {
  const { stdout } = await faultsProject(t).run([
    'explain',
    'render-spawn',
    '--platform',
    'node',
    '--variation',
    'half-rate',
  ]);
  t.regex(
    stdout,
    /^render-spawn is fragile at step 20.*\n.*another order.*\n.*skipped entities only on node with half-rate.*"spark-0"/,
  );
});
