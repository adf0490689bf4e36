import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { ModuleArtifact } from '../../../harness/contract/artifact.ts';
import { hostScript } from '../../../harness/system/installation.ts';

const PAGE =
  '<!doctype html><meta charset="utf-8"><title>samesim</title><link rel="icon" href="data:,"><body>' +
  '<script type="module" src="samesim-host.js"></script>';

const HEADERS = {
  // The page reaches its own origin and nothing else.
  'content-security-policy':
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data:; form-action 'none'",
  // Engines with WASM threads need SharedArrayBuffer.
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
  'cache-control': 'no-store',
};

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
};

export interface FileResponse {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

/** What a browser may load from `origin`: bundles, each under a path that cannot be guessed. */
export class ArtifactFiles {
  private readonly origin: string;
  private readonly tokens = new Map<ModuleArtifact, string>();
  private readonly readers = new Map<string, () => Promise<Buffer>>();

  constructor(origin: string) {
    this.origin = origin;
  }

  /** Starts to offer the artifact, and gives the address of a page in its folder that has the host loaded. */
  pageUrl(artifact: ModuleArtifact): string {
    const token = this.tokens.get(artifact) ?? randomUUID();
    const folderUrl = `${this.origin}/${token}`;
    this.tokens.set(artifact, token);
    this.readers.set(`${folderUrl}/index.html`, () => Promise.resolve(Buffer.from(PAGE)));
    this.readers.set(`${folderUrl}/samesim-host.js`, () => readFile(hostScript('browser')));
    for (const file of artifact.files)
      this.readers.set(`${folderUrl}/${file}`, () => readFile(join(artifact.folder, file)));
    return `${folderUrl}/index.html`;
  }

  /** `url` is whole, or a path from the origin. */
  async respond(url: string): Promise<FileResponse> {
    const address = (url.startsWith('/') ? this.origin + url : url).replace(/[?#].*/, '');
    const body = await this.readers
      .get(address)?.()
      .catch(() => undefined);
    if (body === undefined) return { status: 404, headers: {}, body: Buffer.alloc(0) };
    return {
      status: 200,
      headers: {
        ...HEADERS,
        'content-type': CONTENT_TYPES[extname(address)] ?? 'application/octet-stream',
      },
      body,
    };
  }
}
