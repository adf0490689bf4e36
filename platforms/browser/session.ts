import { setTimeout as delay } from 'node:timers/promises';
import type { Browser } from 'puppeteer-core';
import type { Bundle } from '../../harness/build/bundle.ts';
import type { RunRequest } from '../../harness/probe/protocol.ts';
import { PlatformError, type Channel, type Identity, type Session } from '../platform.ts';
import { runInPage } from './run-in-page.ts';
import { serveBundles, type BundleServer } from './server.ts';

const CLOSE_DEADLINE_MS = 5000;

export interface BrowserDriver {
  launch(): Promise<Browser>;
  identify(browser: Browser): Promise<Identity>;
}

/** One browser for the command, and a fresh context for each run. If the browser dies, its runs fail and later ones get a new one. */
export async function openBrowserSession(driver: BrowserDriver): Promise<Session> {
  let launched = driver.launch();
  const first = await launched;
  const [identity, server] = await Promise.all([driver.identify(first), serveBundles()]).catch(async (error: unknown) => {
    await closeBrowser(first);
    throw error;
  });
  return {
    identity,
    async run(bundle, request, channel) {
      launched = launched.then((browser) => (browser.connected ? browser : driver.launch()));
      await runInContext(await launched, server, bundle, request, channel);
    },
    async close() {
      server.close();
      await launched.then(closeBrowser, () => undefined);
    },
  };
}

async function runInContext(browser: Browser, server: BundleServer, bundle: Bundle, request: RunRequest, channel: Channel): Promise<void> {
  const remedy = 'Run it again. If it keeps dying, check the free memory.';
  const created = browser.createBrowserContext();
  let onDisconnect = (): void => undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      onDisconnect = () => reject(new PlatformError('the browser died during the run', remedy));
      browser.once('disconnected', onDisconnect);
      channel.signal.addEventListener('abort', () => resolve());
      if (channel.signal.aborted) resolve();
      created.then(async (context) => {
        const page = await context.newPage();
        page.once('error', () => reject(new PlatformError('the page crashed during the run', remedy)));
        await runInPage(page, server.pageUrl(bundle), bundle.browserEntry, request, channel);
      }).then(resolve, (error: Error) => (browser.connected ? reject(error) : onDisconnect()));
    });
  } finally {
    browser.off('disconnected', onDisconnect);
    await withDeadline(created.then((context) => context.close()));
  }
}

async function closeBrowser(browser: Browser): Promise<void> {
  const pid = browser.process()?.pid;
  if (pid === undefined) return withDeadline(browser.disconnect());
  // Its profile is thrown away, so there is nothing to shut down with care. Puppeteer gives it a process group of its own.
  if (process.platform !== 'win32') killGroup(pid);
  await withDeadline(browser.close());
}

function killGroup(pid: number): void {
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // It has gone already.
  }
}

async function withDeadline(closing: Promise<void>): Promise<void> {
  await Promise.race([closing.catch(() => undefined), delay(CLOSE_DEADLINE_MS, undefined, { ref: false })]);
}
