// Makes a thread of Node look as a browser's worker does, and runs the worker's script in it.
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runInThisContext } from 'node:vm';
import type { MessagePort } from 'node:worker_threads';
import { replace } from '../../harness/probe/ambient.ts';
import { runInWorker } from '../../harness/probe/workers/inside.ts';
import { faultOf, type Transfer } from '../../harness/probe/workers/protocol.ts';
import { ROOT_URL, type Asset } from '../shared/asset-url.ts';
import { offerNavigator } from './navigator.ts';
import { locateAsset, prepareSurroundings, readAsset, type LocalArtifact } from './surroundings.ts';
import { postTo, threadStarter, type Envelope, type NodeWorkerData } from './thread.ts';

export function runWorkerThread(parent: MessagePort, data: NodeWorkerData): void {
  const { setup, artifact } = data;
  const baseUrl = setup.url.startsWith('file:') ? setup.url : ROOT_URL;
  const nextImmediate = setImmediate;
  const events = new EventTarget();
  prepareSurroundings(artifact, baseUrl);
  if (setup.conditions?.cores) offerNavigator(artifact);
  const globals = {
    self: globalThis,
    WorkerGlobalScope: class {
      static [Symbol.hasInstance] = (value: unknown): boolean => value === globalThis;
    },
    name: setup.name,
    location: new URL(setup.url),
    addEventListener: events.addEventListener.bind(events),
    removeEventListener: events.removeEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
    postMessage: (message: unknown, transfer?: Transfer) => postTo(parent, message, transfer),
    importScripts(...urls: (string | URL)[]) {
      if (setup.type === 'module') throw new TypeError('A module cannot call importScripts.');
      for (const url of urls) runScript(new URL(url, baseUrl), artifact);
    },
  };
  for (const [name, value] of Object.entries(globals)) replace(globalThis, name, value);
  // Listeners get this as their event's target, and many reply through it.
  Object.assign(events, { postMessage: globals.postMessage });
  runInWorker(setup, {
    post: globals.postMessage,
    onMessage: (receive) =>
      parent.on('message', (sent: Envelope) => receive(sent.data, sent.ports)),
    onUncaught(report) {
      const fail = (error: unknown): void => report(faultOf(error));
      process.on('uncaughtException', fail).on('unhandledRejection', fail);
      parent.on('messageerror', fail);
    },
    nextTask: () => new Promise((resolve) => nextImmediate(resolve)),
    loadScript: () => loadScript(data),
    close: () => process.exit(0),
    startThread: threadStarter(artifact, baseUrl),
  });
}

async function loadScript({ setup, artifact, blob }: NodeWorkerData): Promise<unknown> {
  const inline = blob && `data:text/javascript,${encodeURIComponent(await blob.text())}`;
  const url = new URL(inline ?? setup.url);
  if (setup.type !== 'module') return runScript(url, artifact);
  return import(addressOf(findScript(url, artifact), artifact) ?? url.href);
}

function runScript(url: URL, artifact: LocalArtifact): void {
  const script = findScript(url, artifact);
  runInThisContext(readAsset(script, artifact).toString(), addressOf(script, artifact));
}

function findScript(url: URL, artifact: LocalArtifact): Asset {
  const script = locateAsset(url, artifact);
  if (!script) throw new TypeError(`the scene has no file ${url.pathname.replace(/^.*\//, '')}`);
  return script;
}

function addressOf(script: Asset, { entry }: LocalArtifact): string | undefined {
  return 'file' in script ? pathToFileURL(join(dirname(entry), script.file)).href : undefined;
}
