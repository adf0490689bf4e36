import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import type { Bundle } from '../../harness/build/bundle.ts';
import { hostScript } from '../../harness/installation.ts';

const PAGE = '<!doctype html><meta charset="utf-8"><title>samesim</title><link rel="icon" href="data:,"><body><script type="module" src="samesim-host.js"></script>';

const HEADERS = {
  // The page reaches this server and nothing else.
  'content-security-policy': "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:",
  // Engines with WASM threads need SharedArrayBuffer.
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
  'cache-control': 'no-store',
};

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript', '.wasm': 'application/wasm', '.json': 'application/json', '.svg': 'image/svg+xml',
};

export interface BundleServer {
  /** Starts to serve the bundle, and gives the address of a page in its folder that has the host loaded. */
  pageUrl(bundle: Bundle): string;
  close(): void;
}

/** Serves bundles on loopback, each under a path that cannot be guessed. */
export async function serveBundles(): Promise<BundleServer> {
  const tokens = new Map<Bundle, string>();
  const files = new Map<string, () => Promise<string | Buffer>>();
  const server = createServer((request, response) => {
    const path = request.url?.split('?')[0] ?? '';
    const read = files.get(path) ?? (() => Promise.reject(new Error('not in the bundle')));
    read().then(
      (body) => response.writeHead(200, { ...HEADERS, 'content-type': CONTENT_TYPES[extname(path)] ?? 'application/octet-stream' }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    pageUrl(bundle) {
      const token = tokens.get(bundle) ?? randomUUID();
      tokens.set(bundle, token);
      files.set(`/${token}/index.html`, () => Promise.resolve(PAGE));
      files.set(`/${token}/samesim-host.js`, () => readFile(hostScript('browser')));
      for (const file of bundle.files) files.set(`/${token}/${file}`, () => readFile(join(bundle.folder, file)));
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/index.html`;
    },
    close() {
      server.close().closeAllConnections();
    },
  };
}
