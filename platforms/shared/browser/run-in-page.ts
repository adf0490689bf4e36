import type { KeyInput, Page } from 'puppeteer-core';
import { MESSAGE_MARK, type RunRequest } from '../../../harness/probe/protocol.ts';
import type { HostEvent } from '../../../harness/probe/scene.ts';
import type { Channel } from '../../platform.ts';
import type { PageGlobals } from './host.ts';
import { overrideLocale } from './locale.ts';
import { pageCrash } from './watch.ts';

/** Loads the host into an empty page and runs the probe there. It may never settle if the page hangs or dies. */
export async function runInPage(page: Page, pageUrl: string, entry: string, request: RunRequest, channel: Channel): Promise<void> {
  page.on('console', (message) => {
    const text = message.text();
    if (text.startsWith(MESSAGE_MARK)) channel.message(text.slice(MESSAGE_MARK.length));
    else channel.output(`${text}\n`);
  });
  const { locale, noise } = request.conditions ?? {};
  if (locale) await overrideLocale(page, locale);
  if (noise === 'browser') await page.exposeFunction('samesimInput', (event: HostEvent) => sendInput(page, event));
  await page.goto(pageUrl, { timeout: 0 });
  const loadedAtMs = await page.evaluate(() => performance.timeOrigin);
  // If the page crashes, Firefox repeats the call in whatever took its place.
  const ending = await page.evaluate((expectedMs, ...args) => (
    performance.timeOrigin === expectedMs ? (globalThis as unknown as PageGlobals).samesimRun(...args) : null
  ), loadedAtMs, entry, request);
  if (ending === null) throw pageCrash();
  channel.output(ending.output);
  channel.message(ending.message);
}

async function sendInput(page: Page, event: HostEvent): Promise<void> {
  if (event.type === 'key') await page.keyboard.press(event.key as KeyInput);
  if (event.type === 'click') await page.mouse.click(event.x, event.y);
}
