// Runs in a fresh page. Progress and captures leave through console.debug, which gets through while the page is busy.
import { EarlyExit } from '../../../harness/probe/errors.ts';
import { toJson } from '../../../harness/probe/json.ts';
import { runProbe } from '../../../harness/probe/probe.ts';
import { MESSAGE_MARK } from '../../../harness/contract/run.ts';
import { encodeMessage } from '../probe-message.ts';
import { watchInputListeners } from './page/input-listeners.ts';
import { keepConsoleTail } from './page/console-tail.ts';
import { watchMissingFiles } from './page/missing-files.ts';
import { createTaskQueue } from './page/task-queue.ts';
import { startThread } from './page/thread.ts';
import { PAGE_MARK, type PageGlobals, type PageMessage } from './protocol.ts';

const CANVAS_SIZE = { width: 960, height: 540 };

const page = globalThis as unknown as PageGlobals;

page.samesimRun = async (entryUrl, request) => {
  const entry = new URL(entryUrl, location.href);
  const debug = console.debug.bind(console);
  const tellDriver = (message: PageMessage): void => debug(PAGE_MARK + toJson(message));
  const readPrinted = keepConsoleTail((printed) => tellDriver({ type: 'flood', printed }));
  const inputListeners = watchInputListeners();
  watchMissingFiles();
  let lastMessage = '';
  await runProbe(
    { ...request, inputs: page.samesimInputs },
    {
      loadScene: () => import(entry.href),
      send(message) {
        if (['progress', 'loaded', 'capture'].includes(message.type))
          debug(MESSAGE_MARK + encodeMessage(message));
        else lastMessage = encodeMessage(message);
      },
      nextTask: createTaskQueue(),
      onUncaught(report) {
        addEventListener('error', (event) => report(event.error ?? event.message));
        addEventListener('unhandledrejection', (event) => report(event.reason));
        addEventListener('beforeunload', () => report(new EarlyExit('left or reloaded the page')));
      },
      startThread,
      folderPath: new URL('.', location.href).pathname,
      createCanvas: () => Object.assign(document.createElement('canvas'), CANVAS_SIZE),
      sendInput: (event) =>
        new Promise((resolve) => {
          if (event.type === 'focus') {
            // A driver cannot take the focus from a headless page.
            dispatchEvent(new FocusEvent(event.focused ? 'focus' : 'blur'));
            resolve();
          } else {
            page.samesimInputSent = resolve;
            tellDriver({ type: 'input', event });
          }
        }),
      listensForInput: inputListeners,
    },
  );
  return { message: lastMessage, printed: readPrinted() };
};
