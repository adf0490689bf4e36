import { findAsset, ROOT_URL, type ArtifactFolder, type Asset } from '../../shared/asset-url.ts';
import { shell } from '../shell.ts';

interface ResponseOptions {
  status?: number;
  headers?: Record<string, string>;
}

let folder: ArtifactFolder = { url: ROOT_URL, files: [] };

export function serveFolder(served: ArtifactFolder): void {
  folder = served;
}

/** As much of a response as loaders use. */
export class Response {
  readonly ok: boolean;
  readonly status: number;
  readonly headers: { get(name: string): string | null };
  private readonly body: Uint8Array;

  constructor(
    body: Uint8Array | ArrayBuffer | string = '',
    { status = 200, headers = {} }: ResponseOptions = {},
  ) {
    this.status = status;
    this.ok = status >= 200 && status < 300;
    this.body = typeof body === 'string' ? new TextEncoder().encode(body) : new Uint8Array(body);
    this.headers = {
      get: (name) =>
        Object.entries(headers).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1] ??
        null,
    };
  }

  bytes(): Promise<Uint8Array<ArrayBuffer>> {
    return Promise.resolve(this.body.slice());
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return (await this.bytes()).buffer;
  }

  async text(): Promise<string> {
    return new TextDecoder().decode(await this.bytes());
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }

  clone(): this {
    return this;
  }
}

export function fetch(resource: string | URL): Promise<Response> {
  return new Promise((resolve) => {
    const { bytes, type, status } = read(resource);
    resolve(new Response(bytes, { status, headers: { 'content-type': type } }));
  });
}

/** Emscripten's loaders read a `file:` URL with this. */
export class XMLHttpRequest {
  status = 0;
  responseType = '';
  response: ArrayBuffer | string | undefined;
  responseText = '';
  onload: (() => void) | undefined;
  private url: string | URL = '';

  open(_method: string, url: string | URL): void {
    this.url = url;
  }

  send(): void {
    const { bytes, status } = read(this.url);
    this.response =
      this.responseType === 'arraybuffer'
        ? bytes.buffer
        : (this.responseText = new TextDecoder().decode(bytes));
    this.status = status;
    setTimeout(() => this.onload?.(), 0);
  }
}

/** Reads a data URL, or a file of the artifact. */
function read(resource: string | URL): {
  status: number;
  type: string;
  bytes: Uint8Array<ArrayBuffer>;
} {
  const asset = findAsset(new URL(resource, ROOT_URL), folder);
  return asset
    ? { status: 200, type: asset.contentType, bytes: bytesOf(asset) }
    : { status: 404, type: 'text/plain', bytes: new Uint8Array() };
}

function bytesOf(asset: Asset): Uint8Array<ArrayBuffer> {
  if ('file' in asset)
    return shell.readFile(
      `${decodeURIComponent(new URL(folder.url).pathname)}/${asset.file}`,
      'binary',
    );
  return asset.isBase64
    ? Uint8Array.from(atob(asset.text), (character) => character.charCodeAt(0))
    : new TextEncoder().encode(asset.text);
}
