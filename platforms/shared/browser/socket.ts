import { once } from 'node:events';
import type { ConnectionTransport } from 'puppeteer-core';

/** Unlike Puppeteer's own socket, this one can be given up while the other side is silent. `signal` ends it. */
export async function openSocket(
  url: string,
  maxMessageBytes: number,
  signal: AbortSignal,
): Promise<ConnectionTransport> {
  const { WebSocket } = await import('ws');
  signal.throwIfAborted();
  const socket = new WebSocket(url, { perMessageDeflate: false, maxPayload: maxMessageBytes });
  const close = (): void => socket.terminate();
  const transport: ConnectionTransport = { send: (message) => socket.send(message), close };
  signal.addEventListener('abort', close);
  socket.on('message', (data: Buffer) => {
    // Puppeteer's listener rejects if the message is not JSON.
    Promise.resolve(transport.onmessage?.(data.toString())).catch(close);
  });
  // A close follows every error.
  socket.on('close', () => transport.onclose?.()).on('error', () => undefined);
  await once(socket, 'open');
  return transport;
}
