import type { Browser, BrowserContext, Page } from 'puppeteer-core';
import type { ModuleArtifact } from '../../../harness/contract/artifact.ts';
import type { Channel, Connection, Identity } from '../../../harness/contract/platform.ts';
import { closeBrowser, tryToClose } from './close.ts';
import { runInPage } from './run-in-page.ts';
import { serveArtifacts } from './server.ts';
import { watchPage } from './watch.ts';

export interface BrowserDriver {
  /** The browser should send all its requests to this port of 127.0.0.1, as to a proxy. */
  launch(proxyPort: number): Promise<Browser>;
  identify(browser: Browser): Promise<Identity>;
  /** The browser opens no page by itself. The first run's is then opened at once, and `identify` finds that. */
  startsEmpty?: true;
}

export interface ContextDriver extends Pick<BrowserDriver, 'identify' | 'startsEmpty'> {
  launch(): Promise<Browser>;
  /** Gets an empty page ready, and gives the address at which it finds the artifact. */
  prepare(page: Page, artifact: ModuleArtifact): Promise<string>;
}

interface Opening {
  context: Promise<BrowserContext>;
  page: Promise<Page>;
}

/** For a browser on this machine. `open` decides what each run gets to itself. */
export async function openBrowserConnection(
  driver: BrowserDriver,
  open = openContextConnection,
): Promise<Connection<ModuleArtifact>> {
  const server = await serveArtifacts();
  try {
    const connection = await open({
      ...driver,
      launch: () => driver.launch(server.port),
      prepare: (_page, artifact) => Promise.resolve(server.pageUrl(artifact)),
    });
    return { ...connection, close: () => connection.close().finally(() => server.close()) };
  } catch (error) {
    server.close();
    throw error;
  }
}

/** One browser for the command, and a fresh context for each run. If the browser dies, its runs fail and later ones get a new one. */
export async function openContextConnection(
  driver: ContextDriver,
): Promise<Connection<ModuleArtifact>> {
  const unused = new Map<Browser, Opening>();
  const { browser: first, identity } = await launchIdentified({
    ...driver,
    async identify(browser) {
      if (!driver.startsEmpty) return driver.identify(browser);
      const opening = openContext(browser);
      unused.set(browser, opening);
      const identifying = driver.identify(browser);
      return Promise.race([identifying, opening.page.then(() => identifying)]);
    },
  });
  let launched = Promise.resolve(first);
  return {
    identity,
    async run(spec, channel) {
      const relaunch = (): Promise<Browser> => driver.launch();
      launched = launched.then((browser) => (browser.connected ? browser : relaunch()), relaunch);
      const browser = await launched;
      const { context, page } = unused.get(browser) ?? openContext(browser);
      unused.clear();
      try {
        await runInBrowser(driver, browser, page, spec, channel);
      } finally {
        await tryToClose(async () => (await context).close());
      }
    },
    close: () => launched.then(closeBrowser, () => undefined),
  };
}

/** Makes one run in the page that is opening, and rejects if that or its browser dies. */
export function runInBrowser(
  driver: ContextDriver,
  browser: Browser,
  opening: Promise<Page>,
  { artifact, ...request }: Parameters<Connection<ModuleArtifact>['run']>[0],
  channel: Channel,
): Promise<void> {
  return watchPage(browser, opening, channel.signal, async (page) =>
    runInPage(page, await driver.prepare(page, artifact), artifact.entry, request, channel),
  );
}

export async function launchIdentified(
  driver: ContextDriver,
): Promise<{ browser: Browser; identity: Identity }> {
  const browser = await driver.launch();
  try {
    return { browser, identity: await driver.identify(browser) };
  } catch (error) {
    await closeBrowser(browser);
    throw error;
  }
}

function openContext(browser: Browser): Opening {
  const context = browser.createBrowserContext();
  // Firefox opens a tab only when the one before it has answered that it is hidden, which a busy scene never does.
  return { context, page: context.then((created) => created.newPage({ type: 'window' })) };
}
