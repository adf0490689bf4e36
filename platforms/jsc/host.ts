// Runs in a fresh jsc shell. The job is one line on standard input.
import './shims/index.ts';
import { runProbe } from '../../harness/probe/probe.ts';
import { MESSAGE_MARK, type RunRequest } from '../../harness/contract/run.ts';
import { encodeMessage } from '../shared/probe-message.ts';
import { serveFolder } from './shims/fetch.ts';
import { shell } from './shell.ts';

export interface JscJob {
  folder: string;
  entry: string;
  files: string[];
  request: RunRequest;
}

const { folder, entry, files, request } = JSON.parse(shell.readline()) as JscJob;

const url = `file://${folder.split('/').map(encodeURIComponent).join('/')}`;
Object.assign(globalThis, { location: new URL(`${url}/${entry}`) });
serveFolder({ url, files });

runProbe(request, {
  loadScene: () => import(`${folder}/${entry}`),
  send: (message) => shell.print(MESSAGE_MARK + encodeMessage(message)),
  nextTask: () => new Promise((resolve) => shell.setTimeout(resolve, 0)),
  onUncaught: (report) => shell.setUnhandledRejectionCallback((_promise, reason) => report(reason)),
}).then(shell.quit, shell.quit);
