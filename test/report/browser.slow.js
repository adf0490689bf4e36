// The page and the JUnit file, as real Chromium reads them.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import test from 'ava';
import { launch } from 'puppeteer-core';
import { explain, merge, verify } from '../../dist/index.js';
import { LIMITS } from '../../harness/contract/limits.ts';
import { formatPage } from '../../harness/report/html/page.ts';
import { formatJunit } from '../../harness/report/junit.ts';
import { findChromium } from '../../platforms/chromium/find.ts';
import { chromiumFlags } from '../../platforms/chromium/flags.ts';
import { counterScene, createProject } from '../support/project.js';
import { evidence, everyVerdict, MARKED_UP, markedUpReport, reportOf } from './support.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const UNPRINTABLE = '\u0000\u001b[31m\u202e\ud800\uffff';

let browser, page;

test.before(async () => {
  browser = await launch({
    executablePath: findChromium(undefined, '.'),
    pipe: true,
    args: chromiumFlags(),
    timeout: 0,
    protocolTimeout: 0,
  });
  page = await browser.newPage();
  page.setDefaultTimeout(0);
  await page.setOfflineMode(true);
});

test.after.always(() => browser?.close());

/** The page is alone in its folder, so nothing beside it can help. */
async function open(t, html) {
  await page.goto(pathToFileURL(createProject(t, { 'page.html': html }).path('page.html')).href);
}

const texts = (selector) =>
  page.$$eval(selector, (elements) => elements.map(({ textContent }) => textContent.trim()));

function readJunit(report) {
  return page.evaluate((xml) => {
    const parsed = new DOMParser().parseFromString(xml, 'application/xml');
    const attributes = (element) =>
      Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
    const cases = [...parsed.querySelectorAll('testcase')].map((item) => [
      item.getAttribute('name'),
      ...[...item.children]
        .filter(({ tagName }) => tagName !== 'system-out')
        .map(({ tagName }) => tagName),
    ]);
    return {
      error: parsed.querySelector('parsererror')?.textContent ?? null,
      suite: attributes(parsed.querySelector('testsuite')),
      cases,
    };
  }, formatJunit(report));
}

test.serial(
  'JUnit has a failure for each difference, and an error for each check that was not made',
  async (t) => {
    const { error, suite, cases } = await readJunit({
      ...everyVerdict(),
      orphanBaselines: ['gone'],
    });
    t.is(error, null);
    t.like(suite, { tests: '9', failures: '4', errors: '3', skipped: '0' });
    t.deepEqual(cases, [
      ['match'],
      ['agreed'],
      ['unbaselined', 'error'],
      ['unverified', 'error'],
      ['changed', 'failure'],
      ['diverged', 'failure'],
      ['fragile', 'failure'],
      ['flaky', 'failure'],
      ['orphan baselines', 'error'],
    ]);
  },
);

test.serial("users' text stays text in XML and in the page", async (t) => {
  const text = MARKED_UP + UNPRINTABLE;
  const shown = `${MARKED_UP}\\u0000\\u001b[31m\\u202e\\ud800\\uffff`;
  const junit = await readJunit(markedUpReport(text));
  t.is(junit.error, null);
  t.deepEqual(junit.cases[0], [shown, 'failure']);

  const shapeWith = async (words) => {
    await open(t, formatPage(markedUpReport(words), '.'));
    return page.$$eval('*', (elements) =>
      elements.map((element) => `${element.tagName} ${element.getAttributeNames()}`),
    );
  };
  t.deepEqual(await shapeWith('word'), await shapeWith(text));
  t.is((await texts('.name'))[0], shown);
  t.true((await texts('.stamps th')).includes(shown));
  t.true(
    await page.$$eval('a', (links) =>
      links.every(({ hash }) => document.querySelector(hash) !== null),
    ),
  );
});

test.serial('the page tells every state in words and signs, worst first', async (t) => {
  await open(t, formatPage(everyVerdict(), '.'));
  t.deepEqual(await texts('h1'), ['≠ 4 of 8 scenes differ, and 2 are not verified']);
  t.deepEqual(await texts('.matrix thead tr:last-child th'), [
    'scene',
    'verdict',
    'node',
    'other emulated',
    'baseline',
    'render',
  ]);
  t.deepEqual(await texts('.matrix tbody tr:nth-child(2) > *'), [
    'fragile',
    '≠ fragile',
    '✓ A',
    '✓ A',
    '✓ A',
    '≠ B',
  ]);
  t.deepEqual(await texts('.matrix tbody tr:nth-child(5) > *'), [
    'unverified',
    '! unverified',
    '✓ A',
    '! not run',
    '✓ A',
    '–',
  ]);
  t.deepEqual(await texts('#scene-diverged .agreement tbody tr'), [
    'Anode ×2  5 ms the baseline',
    'Bother  5 ms',
  ]);
  t.is((await texts('#scene-fragile .chip')).at(-1), 'node with render (144 fps)  5 ms');
  t.deepEqual((await texts('#scene-changed .stamps .twin td')).slice(1, 5), [
    'baseline',
    `≠ ${'a'.repeat(16)}`,
    '2',
    '≠ 10',
  ]);
});

test.serial('the keyboard reaches a scene, and opens it', async (t) => {
  await open(t, formatPage(everyVerdict(), '.'));
  const focused = () => page.evaluate(() => document.activeElement.hash);
  for (let presses = 0; presses < 40 && (await focused()) !== '#scene-match'; presses++)
    await page.keyboard.press('Tab');
  const isOpen = () => page.$eval('#scene-match', (body) => body.parentElement.open);
  t.false(await isOpen());
  await page.keyboard.press('Enter');
  await page.waitForFunction(() => location.hash === '#scene-match', { timeout: 60_000 });
  t.true(await isOpen());
});

test.serial(
  'axe finds no fault in light or dark, and a phone does not scroll sideways',
  async (t) => {
    const report = everyVerdict();
    report.scenes.unshift(markedUpReport('long'.repeat(40)).scenes[0]);
    const backgrounds = [];
    for (const [scheme, width] of [
      ['light', 1280],
      ['dark', 360],
    ]) {
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
      await page.setViewport({ width, height: 800 });
      await open(t, formatPage(report, '.'));
      await page.evaluate(AXE);
      const { violations } = await page.evaluate(() =>
        globalThis.axe.run({ resultTypes: ['violations'] }),
      );
      t.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      t.is(await page.evaluate(() => document.documentElement.scrollWidth), width);
      backgrounds.push(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
    t.not(...backgrounds);
  },
);

test.serial('a real explanation shows its cause, the distances and both worlds', async (t) => {
  const project = createProject(t, {
    'scenes/dice.scene.js': counterScene({
      steps: '[300]',
      step: 'if (n === 7) x += Math.random();',
    }),
  });
  const {
    scenes: [{ divergence }],
  } = await explain({ cwd: project.root, scene: 'dice', platforms: ['node'] });
  await open(t, project.read('reports/report.html'));
  t.regex((await texts('dl .key'))[0], /^cause, proven\sMath\.random.*dice\.scene\.js/);
  t.false((await texts('dt')).includes('origin'), 'the cause has said the line already');
  t.is((await texts('.code mark')).length, 1);
  t.deepEqual(await texts('svg .callout'), ['first difference: step 7', 'entity a']);
  t.is(
    await page.$eval('.dots', (dots) => dots.getAttribute('d').split('M').length - 1),
    divergence.drift.distances.length,
  );
  t.is(
    await page.$$eval(
      'path.ours, path.theirs, .first',
      (marks) => marks.filter((mark) => mark.getBBox().width > 0).length,
    ),
    4,
  );
  t.notRegex(project.read('reports/report.html'), /NaN|undefined|Infinity/);
});

test.serial('captures survive an upload and a merge, within the limit', async (t) => {
  const hooks = "render({ canvas }) { canvas?.getContext('2d').fillRect(x, 0, 9, 9); },";
  const shard = createProject(t, { 'scenes/a #1.scene.js': counterScene({ hooks }) });
  await verify({ cwd: shard.root, baseline: false, variations: ['capture'] });
  const merging = createProject(t);
  const report = await merge({ cwd: merging.root, files: [shard.path('reports')] });
  shard.remove('reports/captures');
  await open(t, merging.read('reports/report.html'));
  t.deepEqual(await texts('.captures figcaption'), ['step 10 on chromium', 'step 40 on chromium']);
  const widths = await page.$$eval('img', (images) =>
    Promise.all(
      images.map(async (image) => {
        image.loading = 'eager';
        await image.decode();
        return image.naturalWidth;
      }),
    ),
  );
  t.deepEqual(
    widths.map((width) => width > 0),
    [true, true],
  );

  const { pageCaptureBytes } = LIMITS;
  t.teardown(() => void (LIMITS.pageCaptureBytes = pageCaptureBytes));
  LIMITS.pageCaptureBytes = readFileSync(
    merging.path(`reports/${report.scenes[0].runs.at(-1).captures[0].file}`),
  ).length;
  await open(t, formatPage(report, merging.path('reports')));
  t.is((await page.$$('img')).length, 1);
  t.regex((await texts('.absent'))[0], /This one is in captures\/a #1\.40\./);

  t.is((await merge({ cwd: merging.root, files: [shard.path('reports')] })).exitCode, 0);
  t.regex(merging.read('reports/report.html'), /The capture was not found/);
});

test.serial('with 100 scenes, one fault is at the top and the rest are folded', async (t) => {
  const scenes = Array.from({ length: 100 }, (_, index) =>
    evidence(`s${index}`, undefined, index === 70 ? { baseline: null } : {}),
  );
  await open(t, formatPage(reportOf(scenes), '.'));
  t.deepEqual(await texts('.scene[open] .name'), ['s70']);
  t.is((await texts('.matrix tbody th')).length, 100);
  t.deepEqual(await texts('.attention a'), ['s70']);
});
