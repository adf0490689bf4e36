import type { Browser, ConnectOptions, Page } from 'puppeteer-core';
import { messageOf } from '../../harness/errors.ts';
import { PlatformError, type Session } from '../platform.ts';
import { BundleFiles } from './files.ts';
import { identifyRemote } from './identify.ts';
import { openContextSession } from './session.ts';

/** No server has this name. It is https so that the page is a secure context, as one on loopback is. */
const ORIGIN = 'https://samesim.invalid';
const CONNECT_DEADLINE_MS = 60_000;

export interface Endpoint {
  name: string;
  url: string;
  protocol: NonNullable<ConnectOptions['protocol']>;
  /** Gives the page the default locale, which the browser's own environment would otherwise decide. */
  pinLocale(page: Page): Promise<void>;
}

/** Runs in a browser that is already running, perhaps on another machine. Every request of the page is answered over the connection. */
export function openEndpointSession(endpoint: Endpoint, signal: AbortSignal): Promise<Session> {
  const files = new BundleFiles(ORIGIN);
  return openContextSession({
    launch: () => connectTo(endpoint, signal),
    identify: (browser) => identifyRemote(endpoint.name, browser),
    async prepare(page, bundle) {
      page.on('request', (request) => {
        if (/^(data|blob):/.test(request.url())) return void request.continue().catch(() => undefined);
        // The page may have gone by then.
        files.respond(request.url()).then((response) => request.respond(response)).catch(() => undefined);
      });
      await Promise.all([page.setRequestInterception(true), endpoint.pinLocale(page)]);
      return files.pageUrl(bundle);
    },
  });
}

async function connectTo({ name, url, protocol }: Endpoint, signal: AbortSignal): Promise<Browser> {
  const { connect } = await import('puppeteer-core');
  const giveUp = AbortSignal.any([signal, AbortSignal.timeout(CONNECT_DEADLINE_MS)]);
  try {
    return await new Promise((resolve, reject) => {
      giveUp.addEventListener('abort', () => reject(new Error('it does not answer')));
      connect({ [url.startsWith('http') ? 'browserURL' : 'browserWSEndpoint']: url, protocol, protocolTimeout: 0 }).then(resolve, reject);
    });
  } catch (error) {
    // The rest of the address may hold a token, and reports are published.
    const reason = String((error as { message?: string }).message ?? messageOf(error)).replace(/\b(https?|wss?):\/\/\S+/g, 'it');
    throw new PlatformError(`no browser can be reached at ${new URL(url).host}: ${reason}`, `Start it, or correct platformSettings.${name}.endpoint.`);
  }
}
