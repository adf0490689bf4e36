import { noteMissingFile } from '../missing-files.ts';
import { clearRealTimeout, setRealTimeout } from '../real-time.ts';
import type { Draw } from '../taps/draws.ts';
import { messageEvent } from './events.ts';
import { unwrap, wrap } from './protocol.ts';
import type { StartThread, Thread, Transfer, WorkerFault, WorkerSetup } from './protocol.ts';

/** Starting a thread and loading its script are slow on a busy machine. */
const LOAD_PATIENCE_MS = 20_000;

/** Hears what workers send. */
export interface WorkerListener {
  /** The scene gets the reply only through `link.deliver`. */
  onReply(link: WorkerLink, reply: MessageEvent): void;
  onDraw(draw: Draw): void;
  onFault(fault: WorkerFault): void;
}

/** The harness's end of one worker. */
export class WorkerLink {
  /** The scene has sent a message, and has had no reply since. */
  owesReply = false;
  isTerminated = false;
  /** It was terminated before it had loaded, or with its last message unanswered. */
  wasCutShort = false;
  private readonly target: EventTarget;
  private readonly thread: Thread;
  private readonly listener: WorkerListener;
  private isReady = false;
  private readying: Promise<void> | undefined;
  private hasReplied = false;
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
    this.owesReply = true;
  }

  deliver(reply: MessageEvent): void {
    if (this.isTerminated) return;
    this.owesReply = false;
    this.hasReplied = true;
    this.target.dispatchEvent(reply);
  }

  terminate(): void {
    if (this.isTerminated) return;
    // A script's first reply can come before the signal that it has loaded.
    const hasLoaded = this.isReady || this.hasReplied || this.hasClosed;
    this.wasCutShort = !hasLoaded || this.owesReply;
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
    await this.whenReady();
    await this.until(() => this.openPingCount === 0, patienceMs);
    return !this.isRunning || (this.openPingCount === 0 && !this.hasBusyChild);
  }

  whenReady(): Promise<void> {
    return (this.readying ??= this.until(() => this.isReady, LOAD_PATIENCE_MS));
  }

  private async until(isDone: () => boolean, patienceMs: number): Promise<void> {
    if (isDone()) return;
    let isOverdue = false;
    const timer = setRealTimeout(() => {
      isOverdue = true;
      this.wake();
    }, patienceMs);
    while (this.isRunning && !isDone() && !isOverdue)
      await new Promise<void>((wake) => this.wakers.add(wake));
    clearRealTimeout(timer);
  }

  private wake(): void {
    for (const wake of this.wakers) wake();
    this.wakers.clear();
  }

  private receive(data: unknown, ports?: readonly MessagePort[]): void {
    const signal = unwrap(data);
    if (!signal) return this.listener.onReply(this, messageEvent(data, ports));
    if (signal.type === 'draw') return this.listener.onDraw(signal.draw);
    if (signal.type === 'missing') return noteMissingFile(signal.path);
    if (signal.type === 'failed') return this.listener.onFault(signal.fault);
    if (signal.type === 'ready') this.isReady = true;
    if (signal.type === 'closed') this.hasClosed = true;
    if (signal.type === 'pong') {
      this.openPingCount--;
      this.hasBusyChild = !signal.isIdle;
    }
    this.wake();
  }
}
