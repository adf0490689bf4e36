import type { CDPSession, Page } from 'puppeteer-core';
import { DEFAULT_LOCALE } from '../../../harness/system/environment.ts';

/** Chromium refuses a second override from another session. */
const sessions = new WeakMap<Page, Promise<CDPSession>>();

/** Only for Chromium. */
export async function overrideLocale(
  page: Page,
  { language, timeZone } = DEFAULT_LOCALE,
): Promise<void> {
  const session = sessions.get(page) ?? page.createCDPSession();
  sessions.set(page, session);
  await (await session).send('Emulation.setLocaleOverride', { locale: language });
  await page.emulateTimezone(timeZone);
}
