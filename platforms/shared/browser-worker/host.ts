// Runs first in each of a page's workers, classic or module, and then loads the worker's script.
import { replace } from '../../../harness/probe/ambient.ts';
import { runInWorker } from '../../../harness/probe/workers/inside.ts';
import { faultOf } from '../../../harness/probe/workers/protocol.ts';
import { watchMissingFiles } from '../browser/page/missing-files.ts';
import { createTaskQueue } from '../browser/page/task-queue.ts';
import { startThread, type BrowserWorkerSetup } from '../browser/page/thread.ts';

declare function importScripts(url: string): void;

const listen = addEventListener.bind(globalThis);

listen('message', ({ data }: MessageEvent<BrowserWorkerSetup>) => start(data), { once: true });

function start(setup: BrowserWorkerSetup): void {
  const { source, type } = setup;
  const url =
    source === undefined
      ? setup.url
      : URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  replace(globalThis, 'location', new URL(url));
  let receive: ((data: unknown, ports: readonly MessagePort[]) => void) | undefined;
  // Before any listener of the script's. An event that the probe passes on is not trusted.
  listen('message', (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    receive?.(event.data, event.ports);
  });
  watchMissingFiles();
  const nextTask = createTaskQueue();
  runInWorker(setup, {
    post: postMessage.bind(globalThis),
    onMessage: (listener) => (receive = listener),
    onUncaught(report) {
      listen('error', (event) => {
        const place = `${event.filename}:${event.lineno}:${event.colno}`;
        report(faultOf(event.error ?? event.message, place));
        event.preventDefault();
      });
      listen('unhandledrejection', (event) => report(faultOf(event.reason)));
      listen('messageerror', () => report(faultOf('a message to it cannot be read')));
    },
    nextTask,
    async loadScript() {
      // The first message is still being dispatched, and the script must not hear it.
      await nextTask();
      return type === 'module' ? (import(url) as Promise<unknown>) : importScripts(url);
    },
    close: close.bind(globalThis),
    startThread,
  });
}
