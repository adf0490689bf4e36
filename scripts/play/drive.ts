// Works the play page in Chromium as a player does: with real key events, and its Save button.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { KeyInput, Page } from 'puppeteer-core';
import { packageFolder } from '../../harness/system/installation.ts';
import { launchBrowser } from '../../platforms/shared/browser/launch.ts';
import { findChromium, INSTALL_CHROMIUM } from '../../platforms/chromium/find.ts';
import { chromiumFlags } from '../../platforms/chromium/flags.ts';
import type { Pilot } from './pilots.ts';
import { withServedScene, type ServedScene } from './serve.ts';

/** Opens a scene, paused at step 0. */
export function withPlayPage<Result>(
  name: string,
  use: (page: Page, served: ServedScene) => Promise<Result>,
): Promise<Result> {
  return withServedScene(name, async (served) => {
    const options = {
      executablePath: findChromium(undefined, packageFolder),
      pipe: true,
      args: chromiumFlags(),
    };
    const browser = await launchBrowser(
      { ...options, defaultViewport: { width: 1000, height: 760 } },
      served.session,
      INSTALL_CHROMIUM,
    );
    try {
      const page = await browser.newPage();
      await page.goto(`${served.url}&paused`, { timeout: 0 });
      await readingsAt(page, 0);
      return await use(page, served);
    } finally {
      await browser.close();
    }
  });
}

/** Goes a step at a time, so that the recording does not depend on how fast this machine is. */
export async function fly(page: Page, pilot: Pilot, steps: number): Promise<void> {
  let held: KeyInput[] = [];
  for (let step = 1; step <= steps; step++) {
    const keys = pilot(await readingsAt(page, step - 1), step);
    for (const key of held) if (!keys.includes(key)) await page.keyboard.up(key);
    for (const key of keys) if (!held.includes(key)) await page.keyboard.down(key);
    held = keys;
    await page.keyboard.press('Period');
  }
  await readingsAt(page, steps);
}

/** Waits until the page has made at least that many steps. */
export async function readingsAt(page: Page, step: number): Promise<Record<string, number>> {
  const shown = await page.waitForFunction(
    (wanted) => {
      const [steps, error, readings] = ['#step', '#error', '#readings'].map((selector) => {
        const element = document.querySelector(selector);
        if (!element) throw new Error(`the page has no ${selector}`);
        return element.textContent;
      });
      if (error) throw new Error(error);
      return steps !== '' && Number(steps) >= wanted && readings;
    },
    { polling: 'mutation', timeout: 0 },
    step,
  );
  const pairs = String(await shown.jsonValue())
    .split(' ')
    .map((pair) => pair.split('='));
  return Object.fromEntries(pairs.map(([name = '', value]) => [name, Number(value)]));
}

export async function downloadReplay(
  page: Page,
  { scene, session: { tempFolder } }: ServedScene,
): Promise<string> {
  const session = await page.browser().target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', {
    behavior: 'allow',
    downloadPath: tempFolder,
    eventsEnabled: true,
  });
  const finished = new Promise((resolve) =>
    session.on('Browser.downloadProgress', ({ state }) => state !== 'inProgress' && resolve(state)),
  );
  await page.click('#save');
  await finished;
  return readFile(join(tempFolder, `${scene.name}.jsonl`), 'utf8');
}
