import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Socket } from 'node:net';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { findAsset, ROOT_URL, type Asset } from '../shared/asset-url.ts';

/** An artifact on this Node's own disk. */
export interface LocalArtifact {
  /** A real path, as `import.meta.url` has. */
  entry: string;
  files: string[];
}

const fetchBlob = fetch;

/** Gives a thread the globals that a scene expects, and takes its network away. */
export function prepareSurroundings(artifact: LocalArtifact, baseUrl = ROOT_URL): void {
  const require = createRequire(artifact.entry);
  // Bundled CommonJS still expects these, and one way to load assets must serve every platform.
  Object.assign(globalThis, {
    require,
    __filename: artifact.entry,
    __dirname: dirname(artifact.entry),
    fetch: async (resource: string | URL | Request) => {
      const address = typeof resource === 'object' && 'url' in resource ? resource.url : resource;
      return fetchAsset(new URL(address, baseUrl), artifact);
    },
  });
  // Node 18 keeps it behind a flag.
  if (!('crypto' in globalThis))
    Object.assign(globalThis, {
      crypto: (require('node:crypto') as { webcrypto: unknown }).webcrypto,
    });
  // HTTP, TLS and WebSocket all come through here.
  Socket.prototype.connect = refuseConnection;
  // Bun's do not.
  if (!process.versions.bun) return;
  Object.assign(globalThis, { WebSocket: refuseConnection });
  for (const name of ['node:http', 'node:https'])
    Object.assign(require(name) as object, { request: refuseConnection, get: refuseConnection });
}

export function locateAsset(url: URL, { entry, files }: LocalArtifact): Asset | undefined {
  return findAsset(url, { url: pathToFileURL(dirname(entry)).href, files });
}

export function readAsset(asset: Asset, { entry }: LocalArtifact): Buffer<ArrayBuffer> {
  return 'file' in asset
    ? readFileSync(join(dirname(entry), asset.file))
    : Buffer.from(asset.text, asset.isBase64 ? 'base64' : 'utf8');
}

function refuseConnection(): never {
  throw new TypeError(
    'A scene has no network, and cannot open a connection. Import what it needs as an asset.',
  );
}

function fetchAsset(url: URL, artifact: LocalArtifact): Promise<Response> {
  if (url.protocol === 'blob:') return fetchBlob(url);
  const asset = locateAsset(url, artifact);
  return Promise.resolve(
    asset
      ? new Response(readAsset(asset, artifact), { headers: { 'content-type': asset.contentType } })
      : new Response('', { status: 404, statusText: 'Not Found' }),
  );
}
