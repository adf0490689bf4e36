import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ModuleArtifact } from '../../../harness/contract/artifact.ts';
import { hostScript } from '../../../harness/system/installation.ts';
import { contentTypeOf, findServedFile } from '../served-file.ts';
import { WORKER_QUERY } from './protocol.ts';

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

export interface FileResponse {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
}

const NOT_FOUND: FileResponse = { status: 404, headers: {}, body: Buffer.alloc(0) };

/** What a browser may load: each artifact at the root of an origin that cannot be guessed. */
export class ArtifactFiles {
  private readonly base: URL;
  private readonly tokens = new Map<ModuleArtifact, string>();
  private readonly artifacts = new Map<string, ModuleArtifact>();

  /** The artifacts get subdomains of `baseOrigin`. */
  constructor(baseOrigin: string) {
    this.base = new URL(baseOrigin);
  }

  /** Starts to offer the artifact, and gives the address of its page, which loads the host. */
  pageUrl(artifact: ModuleArtifact): string {
    return `${this.base.protocol}//${this.offer(artifact)}.${this.base.host}/`;
  }

  /** Gives the name of the artifact's subdomain, and of its folder on any other host. */
  offer(artifact: ModuleArtifact): string {
    const token = this.tokens.get(artifact) ?? randomUUID();
    this.tokens.set(artifact, token);
    this.artifacts.set(token, artifact);
    return token;
  }

  async respond(address: string): Promise<FileResponse> {
    if (!URL.canParse(address)) return NOT_FOUND;
    const url = new URL(address);
    const atRoot = this.artifacts.get(url.host.replace(`.${this.base.host}`, ''));
    if (atRoot) return respondFrom(atRoot, url);
    const [, folder = '', ...path] = url.pathname.split('/');
    const inFolder = this.artifacts.get(folder);
    url.pathname = path.join('/');
    return inFolder ? respondFrom(inFolder, url) : NOT_FOUND;
  }
}

/** Answers as a server that has the artifact at its root. */
export async function respondFrom(
  artifact: ModuleArtifact,
  { pathname, search }: URL,
): Promise<FileResponse> {
  if (search === WORKER_QUERY) return found('.js', await readWorkerHost());
  if (pathname === '/') return found('.html', Buffer.from(PAGE));
  if (pathname === '/samesim-host.js') return found('.js', await readFile(hostScript('browser')));
  const file = findServedFile(artifact.files, pathname);
  return file === undefined ? NOT_FOUND : found(file, await readFile(join(artifact.folder, file)));
}

/** In a classic worker its names would otherwise be globals. */
async function readWorkerHost(): Promise<Buffer> {
  const code = await readFile(hostScript('browser-worker'), 'utf8');
  return Buffer.from(`(() => { 'use strict'; ${code}\n})();`);
}

function found(name: string, body: Buffer): FileResponse {
  return { status: 200, headers: { ...HEADERS, 'content-type': contentTypeOf(name) }, body };
}
