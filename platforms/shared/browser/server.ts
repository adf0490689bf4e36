import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { ModuleArtifact } from '../../../harness/contract/artifact.ts';
import { ArtifactFiles } from './files.ts';

export interface ArtifactServer {
  /** A browser that has this port as its proxy reaches nothing else, since the server passes nothing on. */
  port: number;
  /** Starts to serve the artifact, and gives the address of its page, which loads the host. */
  pageUrl(artifact: ModuleArtifact): string;
  /** As `pageUrl`, for a client without the proxy. The artifact then lies in a folder. */
  directPageUrl(artifact: ModuleArtifact): string;
  close(): void;
}

/** Serves bundles on loopback. */
export async function serveArtifacts(): Promise<ArtifactServer> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const files = new ArtifactFiles(`http://localhost:${port}`);
  server.on('request', (request, response) => {
    // A proxy is asked for the whole address, and a server for the path.
    const {
      url = '',
      headers: { host },
    } = request;
    files
      .respond(url.startsWith('/') ? `http://${host}${url}` : url)
      .then(({ status, headers, body }) => response.writeHead(status, headers).end(body))
      .catch(() => response.destroy());
  });
  return {
    port,
    pageUrl: (artifact) => files.pageUrl(artifact),
    directPageUrl: (artifact) => `http://127.0.0.1:${port}/${files.offer(artifact)}/`,
    close() {
      server.close().closeAllConnections();
    },
  };
}
