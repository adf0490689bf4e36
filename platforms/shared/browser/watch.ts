import type { Browser, Page } from 'puppeteer-core';
import { PlatformError } from '../../../harness/contract/errors.ts';
import { OUT_OF_MEMORY } from '../out-of-memory.ts';

const REMEDY = 'Run it again. If it keeps dying, check the free memory.';

/** Settles when `work` does or `signal` aborts, and rejects if the page or the browser dies, which `work` may never notice. */
export async function watchPage(
  browser: Browser,
  opening: Promise<Page>,
  signal: AbortSignal,
  work: (page: Page) => Promise<void>,
): Promise<void> {
  let onDisconnect = (): void => undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      onDisconnect = () => reject(new PlatformError('the browser died during the run', REMEDY));
      browser.once('disconnected', onDisconnect);
      signal.addEventListener('abort', () => resolve());
      if (signal.aborted) resolve();
      opening
        .then((page) => {
          page.once('error', () => reject(pageCrash()));
          return work(page);
        })
        .then(resolve, (error: Error) => (browser.connected ? reject(error) : onDisconnect()));
    });
  } finally {
    browser.off('disconnected', onDisconnect);
  }
}

/** A browser gives no reason, and a script has hardly another way to bring its page down. */
export function pageCrash(): Error {
  return new Error(`the page crashed, most likely because it ${OUT_OF_MEMORY}`);
}
