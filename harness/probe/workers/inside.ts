// The probe's part inside a worker. It is in place before the worker's own script loads.
import { replace } from '../ambient.ts';
import { applyAmbientConditions } from '../conditions/index.ts';
import { forwardMissingFiles } from '../missing-files.ts';
import { tapDraws } from '../taps/draws.ts';
import { addHandlerProperties, messageEvent } from './events.ts';
import type { WorkerListener } from './link.ts';
import { faultOf, loadFault, unwrap, wrap } from './protocol.ts';
import type { Signal, StartThread, WorkerFault, WorkerSetup } from './protocol.ts';
import { catchUp, installWorkerClass, PATIENCE_MS } from './worker-class.ts';

/** What the probe needs from a platform's worker. Its global object is an event target. */
export interface WorkerHost {
  post(data: unknown): void;
  /** Takes the parent's messages, which do not reach the script's listeners by themselves. */
  onMessage(receive: (data: unknown, ports?: readonly MessagePort[]) => void): void;
  onUncaught(report: (fault: WorkerFault) => void): void;
  /** Resolves in a later task, once every pending promise callback has run. */
  nextTask(): Promise<void>;
  loadScript(): Promise<unknown>;
  close(): void;
  startThread: StartThread;
}

export function runInWorker(setup: WorkerSetup, host: WorkerHost): void {
  const send = (signal: Signal): void => host.post(wrap(signal));
  const listener: WorkerListener = {
    onReply: (link, reply) => link.deliver(reply),
    onDraw: (draw) => send({ type: 'draw', draw }),
    onFault: (fault) => send({ type: 'failed', fault }),
  };
  host.onUncaught((fault) => listener.onFault(fault));
  forwardMissingFiles((path) => send({ type: 'missing', path }));
  const children = installWorkerClass(host.startThread, listener, setup);
  replace(globalThis, 'close', () => {
    // What the script still sends or throws in this task counts.
    void nextTasks(host).then(() => {
      send({ type: 'closed' });
      host.close();
    });
  });

  const inbox = new Inbox(host);
  const announceReady = async (): Promise<void> => {
    await inbox.opened;
    await Promise.all(children.map((child) => child.whenReady()));
    send({ type: 'ready' });
  };
  const answerPing = async (): Promise<void> => {
    await inbox.emptied;
    // Less than the parent's, so that the answer comes in time.
    const isIdle = await catchUp(children, PATIENCE_MS / 2);
    await nextTasks(host);
    send({ type: 'pong', isIdle });
  };
  host.onMessage((data, ports) => {
    if (unwrap(data)) void answerPing();
    else inbox.add(messageEvent(data, ports));
  });
  void announceReady();
  void load(setup, host, listener).then(() => inbox.open());
}

async function load(setup: WorkerSetup, host: WorkerHost, listener: WorkerListener): Promise<void> {
  const { id, url, conditions = {}, taps } = setup;
  try {
    // A worker has no steps for its timers to come between.
    applyAmbientConditions({ ...conditions, timers: undefined });
    if (taps) tapDraws(`worker ${id}\n`, taps.replayDraws, (draw) => listener.onDraw(draw));
    await host.loadScript();
  } catch (error) {
    listener.onFault(loadFault(url, faultOf(error)));
  }
}

/** A rejection that nobody handled is reported in a task of its own, after the one that follows. */
async function nextTasks(host: WorkerHost): Promise<void> {
  await host.nextTask();
  await host.nextTask();
}

/** Keeps messages until the script has loaded, or listens: it may await one at its top level. */
class Inbox {
  open = (): void => undefined;
  readonly opened = new Promise<void>((resolve) => (this.open = resolve));
  readonly emptied = this.opened.then(() => this.empty());
  private readonly host: WorkerHost;
  private early: MessageEvent[] | undefined = [];
  private readonly dispatch = dispatchEvent.bind(globalThis);

  constructor(host: WorkerHost) {
    this.host = host;
    const listen = addEventListener.bind(globalThis);
    replace(globalThis, 'addEventListener', (...args: Parameters<typeof listen>) => {
      listen(...args);
      if (args[0] === 'message') this.open();
    });
    addHandlerProperties(globalThis);
  }

  add(event: MessageEvent): void {
    if (this.early) this.early.push(event);
    else this.dispatch(event);
  }

  private async empty(): Promise<void> {
    await this.host.nextTask();
    for (let event; (event = this.early?.shift()); await this.host.nextTask()) this.dispatch(event);
    this.early = undefined;
  }
}
