import type { KeyInput, Page } from 'puppeteer-core';
import type { Channel } from '../../../harness/contract/platform.ts';
import type { RunRequest } from '../../../harness/contract/run.ts';
import type { HostEvent } from '../../../harness/contract/scene.ts';
import { overrideLocale } from './locale.ts';
import { takeConsoleLine, takeEnding } from './page-output.ts';
import { sendInputs, type PageEnding, type PageGlobals } from './protocol.ts';
import { pageCrash } from './watch.ts';

/** Loads the host into an empty page and runs the probe there. It may never settle if the page hangs or dies. */
export async function runInPage(
  page: Page,
  pageUrl: string,
  entry: string,
  request: RunRequest,
  channel: Channel,
): Promise<void> {
  const ending = await new Promise<PageEnding | null>((resolve, reject) => {
    const onInput = (event: HostEvent): void => {
      sendInput(page, event).catch(reject);
    };
    page.on('console', (message) => takeConsoleLine(message.text(), channel, onInput));
    loadAndRun(page, pageUrl, entry, request).then(resolve, reject);
  });
  if (ending === null) throw pageCrash();
  takeEnding(ending, channel);
}

async function loadAndRun(
  page: Page,
  pageUrl: string,
  entry: string,
  { inputs, ...request }: RunRequest,
): Promise<PageEnding | null> {
  if (request.conditions?.locale) await overrideLocale(page, request.conditions.locale);
  await page.goto(pageUrl, { timeout: 0 });
  const loadedAtMs = await page.evaluate(() => performance.timeOrigin);
  await sendInputs(inputs, (expression) => page.evaluate(expression));
  // If the page crashes, Firefox repeats the call in whatever took its place.
  return page.evaluate(
    (expectedMs, ...args) =>
      performance.timeOrigin === expectedMs
        ? (globalThis as unknown as PageGlobals).samesimRun(...args)
        : null,
    loadedAtMs,
    entry,
    request,
  );
}

/** Puppeteer's `exposeFunction` would not do: it relies on the page's `JSON`, which the scene may have changed. */
async function sendInput(page: Page, event: HostEvent): Promise<void> {
  if (event.type === 'key') await page.keyboard.press(event.key as KeyInput);
  if (event.type === 'click') await page.mouse.click(event.x, event.y);
  await page.evaluate(() => (globalThis as unknown as PageGlobals).samesimInputSent());
}
