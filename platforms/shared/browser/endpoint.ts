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
      page.on('request', (request) => {
        // The page may have gone by then.
        answer(request, files).catch(() => undefined);
      });
      await Promise.all([page.setRequestInterception(true), endpoint.pinLocale(page)]);
      return files.pageUrl(artifact);
    },
  });
}

async function answer(request: HTTPRequest, files: ArtifactFiles): Promise<void> {
  if (/^(data|blob):/.test(request.url())) await request.continue();
  else await request.respond(await files.respond(request.url()));
}
