// The shell's own setTimeout gives no id, and an error in its callback ends the shell with no report.
import { shell } from '../shell.ts';

type Callback = (...args: unknown[]) => void;

const pending = new Set<number>();
let lastId = 0;

export function setTimeout(callback: Callback, delayMs = 0, ...args: unknown[]): number {
  return schedule(++lastId, () => callback(...args), delayMs);
}

export function setInterval(callback: Callback, delayMs = 0, ...args: unknown[]): number {
  const id = ++lastId;
  const repeat = (): void => {
    schedule(id, repeat, delayMs);
    callback(...args);
  };
  return schedule(id, repeat, delayMs);
}

export function clearTimeout(id: number): void {
  pending.delete(id);
}

export { clearTimeout as clearInterval };

export function queueMicrotask(callback: () => void): void {
  // eslint-disable-next-line @typescript-eslint/no-floating-promises -- the host hears of an error as an unhandled rejection
  Promise.resolve().then(() => callback());
}

function schedule(id: number, callback: () => void, delayMs: number): number {
  pending.add(id);
  const fire = (): void => {
    if (pending.delete(id)) callback();
  };
  shell.setTimeout(() => queueMicrotask(fire), Math.max(0, Number(delayMs) || 0));
  return id;
}
