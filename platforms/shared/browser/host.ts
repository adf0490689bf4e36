// Runs in a fresh page. Progress and captures leave through console.debug, which gets through while the page is busy.
import { EarlyExit } from '../../../harness/probe/errors.ts';
import { runProbe } from '../../../harness/probe/probe.ts';
import { MESSAGE_MARK, type RunRequest } from '../../../harness/probe/protocol.ts';
import type { HostEvent } from '../../../harness/probe/scene.ts';
import { watchInputListeners } from './page/input-listeners.ts';
import { keepConsoleTail } from './page/console-tail.ts';

export interface PageEnding {
  /** The probe's last message, as JSON. */
  message: string;
  output: string;
}

export interface PageGlobals {
  /** `entryUrl` is the bundle's browser entry, from the page. */
  samesimRun(entryUrl: string, request: RunRequest): Promise<PageEnding>;
  /** The driver supplies this for runs with real input. */
  samesimInput?(event: HostEvent): Promise<void>;
}

const CANVAS_SIZE = { width: 960, height: 540 };

const page = globalThis as unknown as PageGlobals;

page.samesimRun = async (entryUrl, request) => {
  const entry = new URL(entryUrl, location.href);
  const debug = console.debug.bind(console);
  const stringify = JSON.stringify;
  const output = keepConsoleTail();
  const inputListeners = watchInputListeners();
  let lastMessage = '';
  await runProbe(request, {
    loadScene: () => import(entry.href),
    async readText(file) {
      const response = await fetch(new URL(file, entry));
      if (!response.ok) throw new Error(`${file} cannot be fetched: HTTP ${response.status}`);
      return response.text();
    },
    send(message) {
      if (message.type === 'progress' || message.type === 'capture') debug(MESSAGE_MARK + stringify(message));
      else lastMessage = stringify(message);
    },
    nextTask: createTaskQueue(),
    onUncaught(report) {
      addEventListener('error', (event) => report(event.error ?? event.message));
      addEventListener('unhandledrejection', (event) => report(event.reason));
      addEventListener('beforeunload', () => report(new EarlyExit('left or reloaded the page')));
    },
    createCanvas: () => Object.assign(document.createElement('canvas'), CANVAS_SIZE),
    async sendInput(event) {
      // A driver cannot take the focus from a headless page.
      if (event.type === 'focus') dispatchEvent(new FocusEvent(event.focused ? 'focus' : 'blur'));
      else await page.samesimInput!(event);
    },
    listensForInput: inputListeners,
  });
  return { message: lastMessage, output: output() };
};

/** setTimeout would wait 4 ms each time. */
function createTaskQueue(): () => Promise<void> {
  const waiting: (() => void)[] = [];
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => waiting.shift()?.();
  return () => new Promise((resolve) => {
    waiting.push(resolve);
    port2.postMessage(null);
  });
}
