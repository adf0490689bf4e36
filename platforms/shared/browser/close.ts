import { setTimeout as delay } from 'node:timers/promises';
import type { Browser } from 'puppeteer-core';

const CLOSE_DEADLINE_MS = 5000;

/** Ends a browser that samesim started, and only leaves one that it connected to. */
export async function closeBrowser(browser: Browser): Promise<void> {
  const started = browser.process();
  if (started?.pid === undefined) return withDeadline(browser.disconnect());
  // Its profile is thrown away, so there is nothing to shut down with care. Puppeteer gives it a process group of its own.
  if (process.platform !== 'win32' && started.exitCode === null && started.signalCode === null) killGroup(started.pid);
  await withDeadline(browser.close());
}

export async function withDeadline(closing: Promise<void>): Promise<void> {
  await Promise.race([closing.catch(() => undefined), delay(CLOSE_DEADLINE_MS, undefined, { ref: false })]);
}

function killGroup(pid: number): void {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // It has gone already.
  }
}
