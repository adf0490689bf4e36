import type { Browser } from 'puppeteer-core';
import { withDeadline } from '../../../harness/system/deadline.ts';
import { HAS_GROUPS, killGroup } from '../../../harness/system/process-group.ts';

const CLOSE_DEADLINE_MS = 5000;

/** Ends a browser that samesim started, and only leaves one that it connected to. */
export async function closeBrowser(browser: Browser): Promise<void> {
  const started = browser.process();
  if (started?.pid === undefined) return tryToClose(() => browser.disconnect());
  // Its profile is thrown away, so there is nothing to shut down with care. Puppeteer gives it a process group of its own.
  if (HAS_GROUPS && started.exitCode === null && started.signalCode === null)
    killGroup(started.pid);
  await tryToClose(() => browser.close());
}

/** What has died or hangs cannot be closed, and that is no further failure. */
export function tryToClose(close: () => Promise<void>): Promise<void> {
  return withDeadline({ timeoutMs: CLOSE_DEADLINE_MS }, close).catch(() => undefined);
}
