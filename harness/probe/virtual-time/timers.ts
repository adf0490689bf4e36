import { replace } from '../ambient.ts';
import { clearRealTimeout, setRealTimeout } from '../real-time.ts';

type Callback = (...args: unknown[]) => unknown;

interface Timer {
  fire: () => unknown;
  delayMs: number;
  dueMs: number;
  repeats: boolean;
  /** Set while it waits on a real timer. */
  realHandle?: ReturnType<typeof setTimeout>;
}

/** Stands in for the global timers. Loaders rely on theirs, so they fire in real time until `hold` is called. */
export class VirtualTimers {
  /** In the order set, which decides between timers that are due at once. */
  private readonly pending = new Map<number, Timer>();
  private readonly readClock: () => number;
  private lastId = 0;
  private isHeld = false;

  constructor(readClock: () => number) {
    this.readClock = readClock;
    const clear = (handle: unknown): void => this.clear(Number(handle));
    replace(globalThis, 'setTimeout', this.createSetter(false));
    replace(globalThis, 'setInterval', this.createSetter(true));
    replace(globalThis, 'clearTimeout', clear);
    replace(globalThis, 'clearInterval', clear);
    if (!('requestIdleCallback' in globalThis)) return;
    const idle = { didTimeout: false, timeRemaining: () => 0 };
    replace(globalThis, 'requestIdleCallback', (callback: Callback) =>
      setTimeout(callback, 0, idle),
    );
    replace(globalThis, 'cancelIdleCallback', clear);
  }

  /** From now on they fire only through `takeDue`. The clock has stood still, so each has its whole delay before it. */
  hold(): void {
    this.isHeld = true;
    for (const timer of this.pending.values()) clearRealTimeout(timer.realHandle);
  }

  /** For another `create()`, on a clock that goes back to 0. New timers fire in real time again. */
  restart(): void {
    this.isHeld = false;
    for (const timer of this.pending.values()) timer.dueMs -= this.readClock();
  }

  /** Removes and gives the first timer that is due by `endMs`. */
  takeDue(endMs: number): Pick<Timer, 'fire' | 'dueMs'> | undefined {
    let first: [number, Timer] | undefined;
    for (const entry of this.pending) {
      if (entry[1].dueMs <= endMs && entry[1].dueMs < (first?.[1].dueMs ?? Infinity)) first = entry;
    }
    if (!first) return undefined;
    const [id, timer] = first;
    this.clear(id);
    if (timer.repeats) this.start(id, { ...timer, dueMs: timer.dueMs + timer.delayMs });
    return timer;
  }

  private createSetter(
    repeats: boolean,
  ): (callback: Callback, delay?: unknown, ...args: unknown[]) => unknown {
    return (callback, delay, ...args) => {
      const id = ++this.lastId;
      // At least a millisecond, or a chain of timers would never let `advance` end.
      const delayMs = Math.max(1, Number(delay) || 0);
      const fire = (): unknown => callback(...args);
      const restart = (): void => {
        this.clear(id);
        this.start(id, { fire, delayMs, dueMs: this.readClock() + delayMs, repeats });
      };
      restart();
      return 'process' in globalThis ? nodeHandle(id, restart) : id;
    };
  }

  private start(id: number, timer: Timer): void {
    this.pending.set(id, timer);
    if (this.isHeld) return;
    timer.realHandle = setRealTimeout(() => {
      this.pending.delete(id);
      if (timer.repeats) this.start(id, timer);
      timer.fire();
    }, timer.delayMs);
  }

  private clear(id: number): void {
    clearRealTimeout(this.pending.get(id)?.realHandle);
    this.pending.delete(id);
  }
}

/** Code for Node calls these on its timers. */
function nodeHandle(id: number, restart: () => void): object {
  const handle = {
    ref: () => handle,
    unref: () => handle,
    hasRef: () => true,
    refresh() {
      restart();
      return handle;
    },
    [Symbol.toPrimitive]: () => id,
  };
  return handle;
}
