import type { Browser, ConnectOptions } from 'puppeteer-core';
import { PlatformError } from '../../../harness/contract/errors.ts';
import { withDeadline } from '../../../harness/system/deadline.ts';
import { messageOf } from '../../../harness/system/errors.ts';
import { loadPuppeteer } from './puppeteer.ts';
import { openSocket } from './socket.ts';

const CONNECT_DEADLINE_MS = 60_000;
const ANY_MESSAGE_SIZE = 0;

export interface Address {
  /** The platform's. */
  name: string;
  url: string;
  protocol: NonNullable<ConnectOptions['protocol']>;
}

export async function connectTo(
  { name, url, protocol }: Address,
  stop: AbortSignal,
): Promise<Browser> {
  const { connect } = loadPuppeteer();
  try {
    return await withDeadline({ timeoutMs: CONNECT_DEADLINE_MS, signal: stop }, async (signal) => {
      const address = url.startsWith('http') ? await socketUrl(url, signal) : url;
      const transport = await openSocket(address, ANY_MESSAGE_SIZE, signal);
      return connect({ transport, protocol, protocolTimeout: 0 });
    });
  } catch (error) {
    // The rest of the address may hold a token, and reports are published.
    const reason = messageOf((error as Error).cause ?? error).replace(
      /\b(https?|wss?):\/\/\S+/g,
      'the address',
    );
    throw new PlatformError(
      `no browser can be reached at ${new URL(url).host}: ${reason}`,
      `Start it, or correct platformSettings.${name}.endpoint.`,
    );
  }
}

async function socketUrl(url: string, signal: AbortSignal): Promise<string> {
  const response = await fetch(new URL(`/json/version${new URL(url).search}`, url), { signal });
  if (!response.ok) throw new Error(`it answered HTTP ${response.status}`);
  return ((await response.json()) as { webSocketDebuggerUrl: string }).webSocketDebuggerUrl;
}
