import { readFileSync, realpathSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { MESSAGE_MARK, type RunRequest } from '../../harness/contract/run.ts';
import { ADVANCE_REMEDY, EarlyExit } from '../../harness/probe/errors.ts';
import { runProbe } from '../../harness/probe/probe.ts';
import { ROOT_URL } from '../shared/asset-url.ts';
import { encodeMessage } from '../shared/probe-message.ts';
import { offerNavigator } from './navigator.ts';
import { prepareSurroundings } from './surroundings.ts';
import { threadStarter } from './thread.ts';

interface NodeJob {
  entry: string;
  files: string[];
  request: RunRequest;
}

const START_UP_MS = 1000;

/** The job is on standard input, unless a prefix's host has left it in a global. */
export async function runScene(): Promise<void> {
  const { entry, files, request } =
    (globalThis as { samesimJob?: NodeJob }).samesimJob ??
    (JSON.parse(readFileSync(0, 'utf8')) as NodeJob);
  const artifact = { entry: realpathSync(entry), files };
  const exit = process.exit.bind(process);
  const nextImmediate = setImmediate;

  // Otherwise a busy scene's output, and the messages among it, would pile up in memory.
  for (const stream of [process.stdout, process.stderr]) {
    (stream as { _handle?: { setBlocking?(isBlocking: boolean): void } })._handle?.setBlocking?.(
      true,
    );
  }
  const write = process.stdout.write.bind(process.stdout);
  prepareSurroundings(artifact);
  if (request.conditions?.cores) offerNavigator(artifact);

  // With nothing to wait for, Node blocks until its background compiles end, which takes seconds.
  setTimeout(() => undefined, START_UP_MS);

  await runProbe(request, {
    loadScene: () => import(pathToFileURL(entry).href),
    send: (message) => write(`${MESSAGE_MARK}${encodeMessage(message)}\n`),
    nextTask: () => new Promise((resolve) => nextImmediate(resolve)),
    onUncaught(report) {
      process.on('uncaughtException', report).on('unhandledRejection', report);
      process.on('beforeExit', () => {
        const reason = 'hangs: it waits for a promise that nothing is left to resolve';
        report(new EarlyExit(reason, request.time && ADVANCE_REMEDY));
      });
      process.on('exit', (code) =>
        report(new EarlyExit(`made the process exit with code ${code} before the run was over`)),
      );
    },
    startThread: threadStarter(artifact, ROOT_URL),
  });
  exit(0);
}
