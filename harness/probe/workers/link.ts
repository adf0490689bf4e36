import type { Draw } from '../taps/draws.ts';
import { messageEvent } from './events.ts';
import { unwrap, wrap } from './protocol.ts';
import type { StartThread, Thread, Transfer, WorkerFault, WorkerSetup } from './protocol.ts';

// Taken before virtual time or the scene can replace them.
const { setTimeout: setRealTimeout, clearTimeout: clearRealTimeout } = globalThis;

/** Hears what workers send. */
export interface WorkerListener {
  /** The scene gets the reply only through `link.deliver`. */
  onReply(link: WorkerLink, reply: MessageEvent): void;
  onDraw(draw: Draw): void;
  onFault(fault: WorkerFault): void;
}

/** The harness's end of one worker. */
export class WorkerLink {
  /** The scene has had a reply since it last sent a message. */
  isAnswered = false;
  isTerminated = false;
  private readonly target: EventTarget;
  private readonly thread: Thread;
  private readonly listener: WorkerListener;
  private hasStarted = false;
  private hasClosed = false;
  /** It may have work that no ping has followed. */
  private needsPing = true;
  private openPingCount = 0;
  private hasBusyChild = false;
  private readonly wakers = new Set<() => void>();

  constructor(
    target: EventTarget,
    setup: WorkerSetup,
    start: StartThread,
    listener: WorkerListener,
  ) {
    this.target = target;
    this.listener = listener;
    this.thread = start(setup, (data, ports) => this.receive(data, ports));
  }

  get isRunning(): boolean {
    return !this.isTerminated && !this.hasClosed;
  }

  post(data: unknown, transfer?: Transfer): void {
    this.thread.postMessage(data, transfer);
    this.needsPing = true;
    this.isAnswered = false;
  }

  deliver(reply: MessageEvent): void {
    if (this.isTerminated) return;
    this.isAnswered = true;
    this.target.dispatchEvent(reply);
  }

  terminate(): void {
    this.isTerminated = true;
    this.thread.terminate();
    this.wake();
  }

  /** Waits until the worker has handled all that it was sent. False if it takes too long. */
  async catchUp(patienceMs: number): Promise<boolean> {
    if (this.needsPing || this.hasBusyChild) {
      this.needsPing = false;
      this.openPingCount++;
      this.thread.postMessage(wrap({ type: 'ping' }));
    }
    // Starting a thread is slow on a busy machine, and is not the worker's doing.
    await this.until(() => this.hasStarted);
    let isOverdue = false;
    const timer = setRealTimeout(() => {
      isOverdue = true;
      this.wake();
    }, patienceMs);
    await this.until(() => this.openPingCount === 0 || isOverdue);
    clearRealTimeout(timer);
    return !this.isRunning || (this.openPingCount === 0 && !this.hasBusyChild);
  }

  private async until(isDone: () => boolean): Promise<void> {
    while (this.isRunning && !isDone()) await new Promise<void>((wake) => this.wakers.add(wake));
  }

  private wake(): void {
    for (const wake of this.wakers) wake();
    this.wakers.clear();
  }

  private receive(data: unknown, ports?: readonly MessagePort[]): void {
    const signal = unwrap(data);
    if (!signal) return this.listener.onReply(this, messageEvent(data, ports));
    if (signal.type === 'draw') return this.listener.onDraw(signal.draw);
    if (signal.type === 'failed') return this.listener.onFault(signal.fault);
    if (signal.type === 'started') this.hasStarted = true;
    if (signal.type === 'closed') this.hasClosed = true;
    if (signal.type === 'pong') {
      this.openPingCount--;
      this.hasBusyChild = !signal.isIdle;
    }
    this.wake();
  }
}
