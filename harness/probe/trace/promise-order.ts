import { LIMITS } from '../../contract/limits.ts';
import type { Completion } from '../../contract/trace.ts';
import { realNow, setRealTimeout } from '../real-time.ts';
import type { RunTracker } from '../tracker.ts';

const PATIENCE_MS = 5000;

// Taken before the scene can replace it.
const RealPromise = Promise;

/** Notes the order and the steps in which the scene's promises settle, or forces them. */
export class PromiseOrder {
  readonly completions: Completion[] = [];
  private readonly forced: readonly Completion[];
  private readonly tracker: RunTracker;
  private readonly gated = new WeakMap<object, Promise<unknown>>();
  /** Promises that have settled before their turn, by number. */
  private readonly held = new Map<number, () => void>();
  private count = 0;
  private isPolling = false;

  constructor(order: 'record' | Completion[], tracker: RunTracker) {
    this.forced = order === 'record' ? [] : order;
    this.tracker = tracker;
  }

  /** For a plain promise, gives one that settles as it does, in its turn. */
  gate(value: unknown): unknown {
    if (!isPlainPromise(value)) return value;
    const known = this.gated.get(value);
    if (known) return known;
    const number = this.count++;
    const gated = new RealPromise((resolve, reject) => {
      value.then(
        (result) => this.arrive(number, () => resolve(result)),
        (error: Error) => this.arrive(number, () => reject(error)),
      );
    });
    this.gated.set(value, gated).set(gated, gated);
    return gated;
  }

  /** Gives a promise if something that must settle by this step has not. */
  catchUp(): Promise<void> | undefined {
    return this.dueNumber() === undefined ? undefined : this.waitForDue();
  }

  private async waitForDue(): Promise<void> {
    const deadlineMs = realNow() + PATIENCE_MS;
    while (this.dueNumber() !== undefined) {
      if (realNow() > deadlineMs) throw new Error('the promises cannot settle in the order noted');
      await new RealPromise((resolve) => setRealTimeout(resolve));
    }
  }

  private dueNumber(): number | undefined {
    const [number, step = Infinity] = this.forced[this.completions.length] ?? [];
    return step <= (this.tracker.step ?? 0) ? number : undefined;
  }

  private arrive(number: number, settle: () => void): void {
    this.held.set(number, settle);
    const isFree = this.completions.length >= this.forced.length;
    if (isFree || number === this.dueNumber()) this.release(number);
    this.poll();
  }

  private release(number: number): void {
    if (this.completions.length < LIMITS.recordedCalls)
      this.completions.push([number, this.tracker.step ?? 0]);
    this.held.get(number)?.();
    this.held.delete(number);
  }

  /** One in each task, as they came. */
  private poll(): void {
    if (this.isPolling || this.held.size === 0) return;
    this.isPolling = true;
    setRealTimeout(() => {
      this.isPolling = false;
      const isFree = this.completions.length >= this.forced.length;
      const [next] = isFree ? this.held.keys() : [this.dueNumber()];
      if (next !== undefined && this.held.has(next)) this.release(next);
      this.poll();
    });
  }
}

function isPlainPromise(value: unknown): value is Promise<unknown> {
  return (
    value instanceof RealPromise &&
    value.constructor === RealPromise &&
    Object.keys(value).length === 0
  );
}
