// What passes between a worker and its parent, beside the scene's own messages and in their order.
import { WORKER_SCRIPT } from '../../contract/artifact.ts';
import type { Conditions } from '../../contract/run.ts';
import type { Taps } from '../../contract/taps.ts';
import type { Draw } from '../taps/draws.ts';

const HOW_TO_BUNDLE =
  "A worker is bundled only if its URL and options are inside the call: new Worker(new URL('./file', import.meta.url), { type: 'module' })";

/** What every worker of a run is told. */
export interface WorkerSettings {
  conditions?: Conditions;
  taps?: Pick<Taps, 'recordDraws' | 'replayDraws'>;
}

export interface WorkerSetup extends WorkerSettings {
  /** By the order of starting: `2.1` is the first worker of the scene's second. */
  id: string;
  url: string;
  type: WorkerType;
  name: string;
}

export interface WorkerFault {
  name: string;
  message: string;
  stack: string;
}

export type Signal =
  /** The script has loaded or listens, and so have the workers that it started by then. */
  | { type: 'ready' }
  /** Answered with `pong` once the script has loaded and has had every earlier message. */
  | { type: 'ping' }
  | { type: 'pong'; isIdle: boolean }
  | { type: 'closed' }
  | { type: 'draw'; draw: Draw }
  | { type: 'missing'; path: string }
  | { type: 'failed'; fault: WorkerFault };

/** A platform's own worker, which has the probe's `runInWorker` in it. */
export interface Thread {
  postMessage(data: unknown, transfer?: Transfer): void;
  terminate(): void;
}

export type Transfer = Transferable[] | StructuredSerializeOptions;

export type StartThread = (
  setup: WorkerSetup,
  receive: (data: unknown, ports?: readonly MessagePort[]) => void,
) => Thread;

export function wrap(signal: Signal): unknown {
  return { samesimSignal: signal };
}

/** Undefined for a message of the scene's. */
export function unwrap(data: unknown): Signal | undefined {
  return (data as { samesimSignal?: Signal } | null | undefined)?.samesimSignal;
}

export function faultOf(thrown: unknown, otherStack = ''): WorkerFault {
  const { name = 'Error', message, stack } = Object(thrown) as Partial<Error>;
  return { name: String(name), message: String(message ?? thrown), stack: stack || otherStack };
}

export function loadFault(url: string, { name, message, stack }: WorkerFault): WorkerFault {
  const isInline = /^(blob|data):/.test(url);
  const script = isInline ? 'an inline script' : url.replace(/^.*\//, '');
  const reason =
    isInline || WORKER_SCRIPT.test(script)
      ? message
      : `${message.replace(/\.$/, '')}. ${HOW_TO_BUNDLE}`;
  return { name, message: `${script} failed to load: ${reason}`, stack };
}
