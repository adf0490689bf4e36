import type { Browser } from 'puppeteer-core';
import type { ModuleArtifact } from '../../harness/contract/artifact.ts';
import type { Connection } from '../../harness/contract/platform.ts';
import { closeBrowser } from '../shared/browser/close.ts';
import {
  launchIdentified,
  runInBrowser,
  type ContextDriver,
} from '../shared/browser/connection.ts';
import { firstPage } from '../shared/browser/identify.ts';

/** A browser for each run. In a single process, pages would share one V8 with its compiled code, and a hang would stop them all. */
export async function openOneRunConnection(
  driver: ContextDriver,
): Promise<Connection<ModuleArtifact>> {
  const { browser: first, identity } = await launchIdentified(driver);
  const unused: Browser[] = [first];
  return {
    identity,
    async run(spec, channel) {
      const browser = unused.pop() ?? (await driver.launch());
      try {
        await runInBrowser(driver, browser, firstPage(browser), spec, channel);
      } finally {
        await closeBrowser(browser);
      }
    },
    async close() {
      await Promise.all(unused.map(closeBrowser));
    },
  };
}
