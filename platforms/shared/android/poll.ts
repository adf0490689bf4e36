import { setTimeout as delay } from 'node:timers/promises';

const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 500;

/** Looks until there is something to find, and at least once. Resolves to undefined when the time is up. */
export async function poll<Found>(
  look: () => Promise<Found | undefined>,
  waitMs: number,
  signal: AbortSignal,
): Promise<Found | undefined> {
  const endMs = performance.now() + waitMs;
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS)) {
    const found = await look();
    if (found !== undefined || performance.now() >= endMs) return found;
    await delay(pauseMs, undefined, { signal });
  }
}
