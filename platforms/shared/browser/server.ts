import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Bundle } from '../../../harness/build/bundle.ts';
import { BundleFiles } from './files.ts';

export interface BundleServer {
  /** A browser that has this port as its proxy reaches nothing else, since the server passes nothing on. */
  port: number;
  /** Starts to serve the bundle, and gives the address of a page in its folder that has the host loaded. */
  pageUrl(bundle: Bundle): string;
  close(): void;
}

/** Serves bundles on loopback. */
export async function serveBundles(): Promise<BundleServer> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const files = new BundleFiles(`http://127.0.0.1:${port}`);
  server.on('request', (request, response) => {
    files.respond(request.url ?? '')
      .then(({ status, headers, body }) => response.writeHead(status, headers).end(body))
      .catch(() => response.destroy());
  });
  return {
    port,
    pageUrl: (bundle) => files.pageUrl(bundle),
    close() {
      server.close().closeAllConnections();
    },
  };
}
