import type { HTTPRequest, Page } from 'puppeteer-core';
import type { ModuleArtifact } from '../../../harness/contract/artifact.ts';
import type { Connection } from '../../../harness/contract/platform.ts';
import { connectTo, type Address } from './connect.ts';
import { openContextConnection } from './connection.ts';
import { ArtifactFiles } from './files.ts';
import { identifyRemote } from './identify.ts';

/** No server has this name. It is https so that the page is a secure context, as one on loopback is. */
const ORIGIN = 'https://samesim.invalid';

export interface Endpoint extends Address {
  /** Gives the page the default locale, which the browser's own environment would otherwise decide. */
  pinLocale(page: Page): Promise<void>;
}

/** Runs in a browser that is already running, perhaps on another machine. Every request of the page is answered over the connection. */
export function openEndpointConnection(
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<Connection<ModuleArtifact>> {
  const files = new ArtifactFiles(ORIGIN);
  return openContextConnection({
    launch: () => connectTo(endpoint, signal),
    identify: (browser) => identifyRemote(endpoint.name, browser),
    async prepare(page, artifact) {
      const serve = endpoint.protocol === 'webDriverBiDi' ? serveByPuppeteer : serveByDevTools;
      await Promise.all([serve(page, files), endpoint.pinLocale(page)]);
      return files.pageUrl(artifact);
    },
  });
}

/** Puppeteer holds a worker's request until the worker's own session has told of it, which it may be too late to do. */
async function serveByDevTools(page: Page, files: ArtifactFiles): Promise<void> {
  const session = await page.createCDPSession();
  const fulfil = async (requestId: string, url: string): Promise<void> => {
    const { status, headers, body } = await files.respond(url);
    await session.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: status,
      responseHeaders: Object.entries(headers).map(([name, value]) => ({ name, value })),
      body: body.toString('base64'),
    });
  };
  session.on('Fetch.requestPaused', ({ requestId, request }) => {
    // The page may have gone by then.
    fulfil(requestId, request.url).catch(() => undefined);
  });
  await session.send('Fetch.enable', { patterns: [{ urlPattern: 'http*' }] });
}

function serveByPuppeteer(page: Page, files: ArtifactFiles): Promise<void> {
  page.on('request', (request) => {
    answer(request, files).catch(() => undefined);
  });
  return page.setRequestInterception(true);
}

async function answer(request: HTTPRequest, files: ArtifactFiles): Promise<void> {
  if (/^(data|blob):/.test(request.url())) await request.continue();
  else await request.respond(await files.respond(request.url()));
}
