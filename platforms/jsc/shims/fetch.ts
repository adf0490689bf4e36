import { parseAssetUrl } from '../../shared/asset-url.ts';
import { shell } from '../shell.ts';

/** As much of a response as loaders use. */
export class Response {
  readonly ok = true;
  readonly status = 200;
  readonly headers: { get(name: string): string | null };
  private readonly body: Uint8Array;

  constructor(
    body: Uint8Array | ArrayBuffer | string = '',
    { headers = {} }: { headers?: Record<string, string> } = {},
  ) {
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
    const { bytes, type } = read(resource);
    resolve(new Response(bytes, { headers: { 'content-type': type } }));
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
    const { bytes } = read(this.url);
    this.response =
      this.responseType === 'arraybuffer'
        ? bytes.buffer
        : (this.responseText = new TextDecoder().decode(bytes));
    this.status = 200;
    setTimeout(() => this.onload?.(), 0);
  }
}

/** Reads a data URL, or a file of the artifact. */
function read(resource: string | URL): { bytes: Uint8Array<ArrayBuffer>; type: string } {
  const url = new URL(resource, location.href);
  const { contentType: type, inline } = parseAssetUrl(url);
  if (!inline) return { type, bytes: shell.readFile(decodeURIComponent(url.pathname), 'binary') };
  if (!inline.isBase64) return { type, bytes: new TextEncoder().encode(inline.text) };
  return {
    type,
    bytes: Uint8Array.from(atob(inline.text), (character) => character.charCodeAt(0)),
  };
}
