// Runs in a fresh jsc shell. The job is one line on standard input.
import './shims/index.ts';
import { runProbe } from '../../harness/probe/probe.ts';
import { MESSAGE_MARK, type ProbeMessage, type RunRequest } from '../../harness/contract/run.ts';
import { encodeMessage } from '../shared/probe-message.ts';
import { serveFolder } from './shims/fetch.ts';
import { shell } from './shell.ts';

export interface JscJob {
  folder: string;
  entry: string;
  files: string[];
  request: RunRequest;
}

const NO_WORKER = /find variable: Worker\b|not a constructor \(evaluating 'new [\w.]*\bWorker\b/;

const { folder, entry, files, request } = JSON.parse(shell.readline()) as JscJob;

const url = `file://${folder.split('/').map(encodeURIComponent).join('/')}`;
Object.assign(globalThis, { location: new URL(`${url}/${entry}`) });
serveFolder({ url, files });

runProbe(request, {
  loadScene: () => import(`${folder}/${entry}`),
  send: (message) => shell.print(MESSAGE_MARK + encodeMessage(explainNoWorkers(message))),
  nextTask: () => new Promise((resolve) => shell.setTimeout(resolve, 0)),
  onUncaught: (report) => shell.setUnhandledRejectionCallback((_promise, reason) => report(reason)),
}).then(shell.quit, shell.quit);

/** A `Worker` that throws would say it better, and would mislead code that looks for one first. */
function explainNoWorkers(message: ProbeMessage): ProbeMessage {
  if (message.type !== 'failed' || !NO_WORKER.test(message.failure.message)) return message;
  const explained = `${message.failure.message}. jsc has no workers: check this scene in a call whose --platform leaves jsc out`;
  return { ...message, failure: { ...message.failure, message: explained } };
}
