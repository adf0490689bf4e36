import { resolveObjectURL } from 'node:buffer';
import { MessagePort as NodePort, Worker, type Transferable } from 'node:worker_threads';
import { faultOf, wrap } from '../../harness/probe/workers/protocol.ts';
import type { StartThread, Transfer, WorkerSetup } from '../../harness/probe/workers/protocol.ts';
import type { LocalArtifact } from './surroundings.ts';

export interface NodeWorkerData {
  setup: WorkerSetup;
  artifact: LocalArtifact;
  /** What a Blob URL held when the worker was made. Other threads cannot read such a URL. */
  blob?: { text(): Promise<string> };
}

/** Node does not tell the receiver which ports a message transferred, so they go beside it. */
export interface Envelope {
  data: unknown;
  ports: MessagePort[];
}

/** A worker's thread runs the host's own file. Relative URLs start from `baseUrl`. */
export function threadStarter(artifact: LocalArtifact, baseUrl: string): StartThread {
  return (setup, receive) => {
    const url = new URL(setup.url, baseUrl).href;
    const workerData: NodeWorkerData = {
      setup: { ...setup, url },
      artifact,
      blob: resolveObjectURL(url),
    };
    const worker = new Worker(new URL(import.meta.url), { workerData, execArgv: [] });
    const fail = (error: unknown): void => receive(wrap({ type: 'failed', fault: faultOf(error) }));
    let isTerminated = false;
    worker.on('message', ({ data, ports }: Envelope) => receive(data, ports));
    worker.on('error', fail).on('messageerror', fail);
    worker.on('exit', (code) => {
      if (code !== 0 && !isTerminated) fail(`the thread exited with code ${code}`);
      receive(wrap({ type: 'closed' }));
    });
    return {
      postMessage: (data, transfer) => postTo(worker, data, transfer),
      terminate() {
        isTerminated = true;
        void worker.terminate();
      },
    };
  };
}

export function postTo(port: Worker | NodePort, data: unknown, transfer: Transfer = []): void {
  const list: unknown[] = Array.isArray(transfer) ? transfer : (transfer.transfer ?? []);
  const ports = list.filter((item) => item instanceof NodePort);
  port.postMessage({ data, ports }, list as Transferable[]);
}
