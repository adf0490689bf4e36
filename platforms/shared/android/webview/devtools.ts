// DevTools at the level of one page. Puppeteer needs browser-level calls, of which a WebView lacks some.
import { once } from 'node:events';
import WebSocket from 'ws';

const LARGEST_MESSAGE_BYTES = 1024 ** 3;

interface Incoming {
  id?: number;
  result?: unknown;
  error?: { message: string };
  method?: string;
  params?: { args?: { value?: unknown }[] };
}

interface Evaluated {
  result: { value?: unknown };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}

/** The page can no longer be reached. */
export class PageLost extends Error {
  readonly hasCrashed: boolean;

  constructor(hasCrashed: boolean) {
    super(hasCrashed ? 'the renderer crashed' : 'the connection closed');
    this.hasCrashed = hasCrashed;
  }
}

export class DevToolsPage {
  /** Takes the first argument of each console call. */
  onConsole: ((text: string) => void) | undefined;
  private readonly socket: WebSocket;
  private readonly pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
  private lastId = 0;
  private loss: PageLost | undefined;

  /** Resolves to undefined while the forwarded port shows no page of that origin. */
  static async find(port: number, origin: string, timeoutMs: number, stop: AbortSignal): Promise<DevToolsPage | undefined> {
    const giveUp = new AbortController();
    const { signal } = giveUp;
    const abort = (): void => giveUp.abort();
    const timer = setTimeout(abort, timeoutMs);
    stop.addEventListener('abort', abort);
    let page: DevToolsPage | undefined;
    try {
      stop.throwIfAborted();
      const response = await fetch(`http://127.0.0.1:${port}/json/list`, { signal, redirect: 'error' });
      const targets = await response.json() as { type: string; url: string; webSocketDebuggerUrl?: string }[];
      const address = targets.find(({ type, url }) => type === 'page' && `${url}/`.startsWith(`${origin}/`))?.webSocketDebuggerUrl;
      if (address === undefined) return undefined;
      // Only its path is taken: the device has no say in where this machine connects. An Origin header would be refused.
      const options = { maxPayload: LARGEST_MESSAGE_BYTES, perMessageDeflate: false };
      page = new DevToolsPage(new WebSocket(`ws://127.0.0.1:${port}${new URL(address).pathname}`, options));
      await once(page.socket, 'open', { signal });
      return page;
    } catch {
      // A forward accepts connections whether or not anything is behind it.
      page?.close();
      return undefined;
    } finally {
      clearTimeout(timer);
      stop.removeEventListener('abort', abort);
    }
  }

  private constructor(socket: WebSocket) {
    this.socket = socket;
    socket.on('message', (data: Buffer) => this.take(data.toString()));
    socket.on('error', () => this.lose(false));
    socket.on('close', () => this.lose(false));
  }

  /** It has no deadline of its own. */
  call(method: string, params: object = {}): Promise<unknown> {
    if (this.loss) return Promise.reject(this.loss);
    return new Promise((resolve, reject) => {
      this.pending.set(++this.lastId, { resolve, reject });
      this.socket.send(JSON.stringify({ id: this.lastId, method, params }));
    });
  }

  /** Only what JSON can hold comes through whole. */
  async evaluate<Value>(expression: string): Promise<Value> {
    const { result, exceptionDetails } = await this.call('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true }) as Evaluated;
    if (exceptionDetails) throw new Error((exceptionDetails.exception?.description ?? exceptionDetails.text).split('\n')[0]);
    return result.value as Value;
  }

  close(): void {
    this.lose(false);
  }

  private take(text: string): void {
    let message: Incoming;
    try {
      message = { ...JSON.parse(text) as Incoming };
    } catch {
      return this.lose(false);
    }
    const { id = 0, result, error, method, params } = message;
    if (method === 'Inspector.targetCrashed') this.lose(true);
    const logged = method === 'Runtime.consoleAPICalled' ? params?.args?.[0]?.value : undefined;
    if (typeof logged === 'string') this.onConsole?.(logged);
    const call = this.pending.get(id);
    this.pending.delete(id);
    if (error) call?.reject(new Error(error.message));
    else call?.resolve(result);
  }

  /** After a crash, calls are never answered. */
  private lose(hasCrashed: boolean): void {
    this.loss ??= new PageLost(hasCrashed);
    for (const call of this.pending.values()) call.reject(this.loss);
    this.pending.clear();
    this.socket.terminate();
  }
}
