import { once } from 'node:events';
import type { Browser, ConnectionTransport, ConnectOptions } from 'puppeteer-core';
import type { WebSocket } from 'ws';
import { messageOf } from '../../../harness/errors.ts';
import { PlatformError } from '../../platform.ts';

const CONNECT_DEADLINE_MS = 60_000;

export interface Address {
  /** The platform's. */
  name: string;
  url: string;
  protocol: NonNullable<ConnectOptions['protocol']>;
}

/** Opens the socket itself, because Puppeteer's cannot be given up while the other side is silent. */
export async function connectTo({ name, url, protocol }: Address, signal: AbortSignal): Promise<Browser> {
  const [{ connect }, { WebSocket }] = await Promise.all([import('puppeteer-core'), import('ws')]);
  const givingUp = new AbortController();
  const giveUp = (): void => givingUp.abort(new Error('it does not answer'));
  const deadline = setTimeout(giveUp, CONNECT_DEADLINE_MS);
  signal.addEventListener('abort', giveUp);
  try {
    signal.throwIfAborted();
    const socket = new WebSocket(url.startsWith('http') ? await socketUrl(url, givingUp.signal) : url, { perMessageDeflate: false, maxPayload: 0 });
    givingUp.signal.addEventListener('abort', () => socket.terminate());
    const transport = asTransport(socket);
    await once(socket, 'open');
    return await connect({ transport, protocol, protocolTimeout: 0 });
  } catch (error) {
    giveUp();
    // The rest of the address may hold a token, and reports are published.
    const reason = messageOf((error as Error).cause ?? error).replace(/\b(https?|wss?):\/\/\S+/g, 'the address');
    throw new PlatformError(`no browser can be reached at ${new URL(url).host}: ${reason}`, `Start it, or correct platformSettings.${name}.endpoint.`);
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener('abort', giveUp);
  }
}

async function socketUrl(url: string, signal: AbortSignal): Promise<string> {
  const response = await fetch(new URL(`/json/version${new URL(url).search}`, url), { signal });
  if (!response.ok) throw new Error(`it answered HTTP ${response.status}`);
  return (await response.json() as { webSocketDebuggerUrl: string }).webSocketDebuggerUrl;
}

function asTransport(socket: WebSocket): ConnectionTransport {
  const transport: ConnectionTransport = { send: (message) => socket.send(message), close: () => socket.terminate() };
  socket.on('message', (data: Buffer) => transport.onmessage?.(data.toString()));
  // A close follows every error.
  socket.on('close', () => transport.onclose?.()).on('error', () => undefined);
  return transport;
}
