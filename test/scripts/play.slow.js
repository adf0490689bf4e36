import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { execaNode } from 'execa';
import breakout from '../../scenes/replays/breakout.scene.ts';
import { downloadReplay, fly, readingsAt, withPlayPage } from '../../scripts/play/drive.ts';
import { PILOTS } from '../../scripts/play/pilots.ts';
import { start } from '../engine/helpers.js';

const MAIN = fileURLToPath(new URL('../../scripts/play/main.ts', import.meta.url));
const play = (...words) => execaNode(MAIN, words, { reject: false, nodeOptions: ['--import=tsx'] });

test.serial(
  'the committed recording starts as its pilot plays it, and free play after that replays exactly',
  async (t) => {
    const [text, shown] = await withPlayPage('breakout', async (page, served) => {
      await fly(page, PILOTS.breakout, 50);
      // A tap that starts and ends between two steps.
      await page.keyboard.press('Space');
      await page.keyboard.down('ArrowLeft');
      await page.click('#pause');
      await readingsAt(page, 90);
      await page.keyboard.press('KeyP');
      await page.evaluate(() => new Promise(requestAnimationFrame));
      return [await downloadReplay(page, served), await readingsAt(page, 0)];
    });
    const lines = text.trimEnd().split('\n');
    const committed = readFileSync(
      new URL('../../scenes/replays/breakout.jsonl', import.meta.url),
      'utf8',
    ).split('\n');
    t.deepEqual(lines.slice(0, 51), committed.slice(0, 51));
    t.deepEqual(
      [JSON.parse(lines[51]).includes('launch'), JSON.parse(lines[52]).includes('launch')],
      [true, false],
    );
    const sim = await start(breakout);
    for (const line of lines.slice(1)) await sim.step(JSON.parse(line));
    t.deepEqual(
      Object.fromEntries(
        Object.entries(sim.readings()).map(([name, value]) => [name, Number(value)]),
      ),
      shown,
    );
  },
);

test.serial('an input-free scene runs live: it is painted, and its buttons work', async (t) => {
  await withPlayPage('weapons-range', async (page) => {
    const { x, y } = await (await page.$('canvas')).boundingBox();
    await page.mouse.click(x + 300, y + 510);
    await page.keyboard.press('Period');
    t.is((await readingsAt(page, 1)).shots, 1);
    const colours = await page.$eval(
      'canvas',
      (canvas) =>
        new Set(new Uint32Array(canvas.getContext('2d').getImageData(0, 0, 960, 540).data.buffer))
          .size,
    );
    t.true(colours > 100);
    t.true(await page.$eval('#save', (button) => button.hidden));
  });
});

test('the command serves the page on loopback', async (t) => {
  const server = play('pong');
  t.teardown(() => server.kill());
  const [url] = /http:\S+/.exec(await once(server.stdout, 'data'));
  t.is(new URL(url).hostname, '127.0.0.1');
  t.regex(await (await fetch(url)).text(), /<canvas/);
});

test('a wrong call says what to do, and exits with 2', async (t) => {
  const [unknown, none] = await Promise.all([play('pnog'), play()]);
  t.deepEqual([unknown.exitCode, none.exitCode], [2, 2]);
  t.regex(unknown.stderr, /Unknown scene "pnog".*pong/);
  t.regex(none.stderr, /npm run play -- breakout/);
});
