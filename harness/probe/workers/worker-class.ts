import { replace } from '../ambient.ts';
import { addHandlerProperties } from './events.ts';
import { WorkerLink, type WorkerListener } from './link.ts';
import type { StartThread, Transfer, WorkerSettings } from './protocol.ts';

/** How long a worker may take over its messages. One that waits on shared memory never ends. */
export const PATIENCE_MS = 2000;

/** Replaces the global `Worker`. Gives the list to which each worker is added as it starts. */
export function installWorkerClass(
  start: StartThread,
  listener: WorkerListener,
  { conditions, taps, id: parentId }: WorkerSettings & { id?: string },
): readonly WorkerLink[] {
  const links: WorkerLink[] = [];
  class Worker extends EventTarget {
    readonly #link: WorkerLink;

    constructor(url: string | URL, { type = 'classic', name = '' }: WorkerOptions = {}) {
      super();
      addHandlerProperties(this);
      const id = `${parentId ? `${parentId}.` : ''}${links.length + 1}`;
      const setup = { id, url: String(url), type, name, conditions, taps };
      this.#link = new WorkerLink(this, setup, start, listener);
      links.push(this.#link);
    }

    postMessage(data: unknown, transfer?: Transfer): void {
      this.#link.post(data, transfer);
    }

    terminate(): void {
      this.#link.terminate();
    }
  }
  replace(globalThis, 'Worker', Worker);
  return links;
}

/** False if one of them is still busy after `patienceMs`. */
export async function catchUp(links: readonly WorkerLink[], patienceMs: number): Promise<boolean> {
  const running = links.filter((link) => link.isRunning);
  return (await Promise.all(running.map((link) => link.catchUp(patienceMs)))).every(Boolean);
}
