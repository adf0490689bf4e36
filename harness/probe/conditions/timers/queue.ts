export interface QueuedTimer {
  delayMs: number;
  /** Runs the callback ahead of the real timer. */
  fire(): void;
}

/** The scene's pending timers, on a clock that moves only between steps. */
class TimerQueue {
  nowMs = 0;
  /** In the order set, which decides between timers that are due at once. */
  private readonly dueMs = new Map<QueuedTimer, number>();

  /** Starts its delay, or starts it again. */
  start(timer: QueuedTimer): void {
    this.dueMs.delete(timer);
    // Never due at once, so that a chain of timers gains one link a step.
    this.dueMs.set(timer, this.nowMs + Math.max(1, timer.delayMs));
  }

  /** False if it was not pending. */
  remove(timer: QueuedTimer): boolean {
    return this.dueMs.delete(timer);
  }

  isDue(timer: QueuedTimer): boolean {
    return (this.dueMs.get(timer) ?? Infinity) <= this.nowMs;
  }

  /** Earliest first. */
  listDue(): QueuedTimer[] {
    return [...this.dueMs]
      .filter(([, dueMs]) => dueMs <= this.nowMs)
      .sort(([, a], [, b]) => a - b)
      .map(([timer]) => timer);
  }
}

/** One for the process, like the functions that fill it. */
export const timerQueue = new TimerQueue();
