import type { PlatformContext } from '../../platform.ts';

const commands = new WeakMap<AbortSignal, Map<string, Promise<unknown>>>();

/** Shares one piece of work among the platforms that are open together, which is what their having one signal means. */
export function oncePerCommand<Result>({ signal }: PlatformContext, key: string, work: () => Promise<Result>): Promise<Result> {
  const started = commands.get(signal) ?? new Map<string, Promise<unknown>>();
  commands.set(signal, started);
  if (!started.has(key)) started.set(key, work());
  return started.get(key) as Promise<Result>;
}
