import { faultOf, loadFault, wrap } from '../../../../harness/probe/workers/protocol.ts';
import type { StartThread, WorkerSetup } from '../../../../harness/probe/workers/protocol.ts';
import { WORKER_QUERY } from '../protocol.ts';

/** The first message that a worker's host gets. */
export interface BrowserWorkerSetup extends WorkerSetup {
  /** What a Blob URL held when the worker was made. It may be revoked straight after. */
  source?: string;
}

// Taken before the probe or the scene can replace them.
const { Worker: BrowserWorker, XMLHttpRequest: BrowserRequest } = globalThis;

/** Starts the workers' host at the script's own path, so that relative URLs keep their meaning. */
export const startThread: StartThread = (setup, receive) => {
  const url = new URL(setup.url, /^(blob|data):/.test(location.href) ? origin : location.href);
  const isInline = ['blob:', 'data:'].includes(url.protocol);
  const hostUrl = new URL(WORKER_QUERY, isInline ? origin : url);
  const source = url.protocol === 'blob:' ? readNow(url) : undefined;
  const worker = new BrowserWorker(hostUrl, { type: setup.type, name: setup.name });
  const fail = (reason: string): void =>
    receive(wrap({ type: 'failed', fault: loadFault(url.href, faultOf(reason)) }));
  worker.onmessage = ({ data, ports }) => receive(data, ports);
  worker.onmessageerror = () => fail('a message from it cannot be read');
  worker.onerror = (event) => fail(event.message || 'the browser did not start it');
  worker.postMessage({ ...setup, url: url.href, source } satisfies BrowserWorkerSetup);
  return worker;
};

function readNow(url: URL): string {
  const request = new BrowserRequest();
  request.open('GET', url, false);
  request.send();
  return request.responseText;
}
