import type { HTTPRequest, Page } from 'puppeteer-core';
import type { Session } from '../../platform.ts';
import { connectTo, type Address } from './connect.ts';
import { BundleFiles } from './files.ts';
import { identifyRemote } from './identify.ts';
import { openContextSession } from './session.ts';

/** No server has this name. It is https so that the page is a secure context, as one on loopback is. */
const ORIGIN = 'https://samesim.invalid';

export interface Endpoint extends Address {
  /** Gives the page the default locale, which the browser's own environment would otherwise decide. */
  pinLocale(page: Page): Promise<void>;
}

/** Runs in a browser that is already running, perhaps on another machine. Every request of the page is answered over the connection. */
export function openEndpointSession(endpoint: Endpoint, signal: AbortSignal): Promise<Session> {
  const files = new BundleFiles(ORIGIN);
  return openContextSession({
    launch: () => connectTo(endpoint, signal),
    identify: (browser) => identifyRemote(endpoint.name, browser),
    async prepare(page, bundle) {
      page.on('request', (request) => {
        // The page may have gone by then.
        answer(request, files).catch(() => undefined);
      });
      await Promise.all([page.setRequestInterception(true), endpoint.pinLocale(page)]);
      return files.pageUrl(bundle);
    },
  });
}

async function answer(request: HTTPRequest, files: BundleFiles): Promise<void> {
  if (/^(data|blob):/.test(request.url())) await request.continue();
  else await request.respond(await files.respond(request.url()));
}
