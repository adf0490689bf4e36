// DevTools at the level of one page. Puppeteer's `Page` needs browser-level calls, of which a WebView lacks some.
import { Connection, type ConnectionTransport, type Protocol } from 'puppeteer-core';
import { withDeadline } from '../../../../harness/system/deadline.ts';
import { openSocket } from '../../browser/socket.ts';

const LARGEST_MESSAGE_BYTES = 1024 ** 3;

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
  /** Takes each request that `Fetch.enable` holds up. */
  onRequest: ((event: Protocol.Fetch.RequestPausedEvent) => void) | undefined;
  /** Each WebView has its own, whatever it loads. */
  readonly address: string;
  private readonly connection: Connection;
  private loss: PageLost | undefined;

  /** Resolves to undefined while the forwarded port shows no page of that origin. */
  static find(
    port: number,
    origin: string,
    timeoutMs: number,
    stop: AbortSignal,
  ): Promise<DevToolsPage | undefined> {
    const finding = withDeadline({ timeoutMs, signal: stop }, async (signal) => {
      const response = await fetch(`http://127.0.0.1:${port}/json/list`, {
        signal,
        redirect: 'error',
      });
      const targets = (await response.json()) as {
        type: string;
        url: string;
        webSocketDebuggerUrl?: string;
      }[];
      const address = targets.find(
        ({ type, url }) => type === 'page' && `${url}/`.startsWith(`${origin}/`),
      )?.webSocketDebuggerUrl;
      if (address === undefined) return undefined;
      // Only its path is taken: the device has no say in where this machine connects.
      const url = `ws://127.0.0.1:${port}${new URL(address).pathname}`;
      return new DevToolsPage(url, await openSocket(url, LARGEST_MESSAGE_BYTES, signal));
    });
    // A forward accepts connections whether or not anything is behind it.
    return finding.catch(() => undefined);
  }

  private constructor(url: string, transport: ConnectionTransport) {
    const [delayMs, noTimeout] = [0, 0];
    this.address = url;
    this.connection = new Connection(url, transport, delayMs, noTimeout);
    transport.onclose = () => this.lose(false);
    this.connection.on('Inspector.targetCrashed', () => this.lose(true));
    this.connection.on('Fetch.requestPaused', (event) => this.onRequest?.(event));
    this.connection.on('Runtime.consoleAPICalled', ({ args }) => {
      const logged: unknown = args[0]?.value;
      if (typeof logged === 'string') this.onConsole?.(logged);
    });
  }

  /** It has no deadline of its own. */
  readonly call: Connection['send'] = (method, params) =>
    this.connection.send(method, params).catch((error: unknown) => {
      throw this.loss ?? error;
    });

  /** Only what JSON can hold comes through whole. */
  async evaluate<Value>(expression: string): Promise<Value> {
    const { result, exceptionDetails } = await this.call('Runtime.evaluate', {
      expression,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails)
      throw new Error(
        (exceptionDetails.exception?.description ?? exceptionDetails.text).split('\n')[0],
      );
    return result.value as Value;
  }

  close(): void {
    this.lose(false);
  }

  /** After a crash calls are never answered, and disposing of the connection rejects them. */
  private lose(hasCrashed: boolean): void {
    this.loss ??= new PageLost(hasCrashed);
    this.connection.dispose();
  }
}
