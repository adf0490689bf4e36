import type { WatchOptions } from '../api/watch.ts';
import { switchFlag } from './flags.ts';
import type { Terminal } from './terminal.ts';

export const WATCH_FLAG = switchFlag(
  'Keep running, and check again the scenes that an edit reaches',
);

/** Only a signal ends it, so it never exits with 0. */
export async function runWatch(
  options: Omit<WatchOptions, 'onRound'>,
  terminal: Terminal,
): Promise<number> {
  const [{ watch }, { formatRound }] = await Promise.all([
    import('../api/watch.ts'),
    import('../report/terminal/round.ts'),
  ]);
  const { signal } = terminal.controls;
  try {
    return await watch({ ...options, onRound: (round) => terminal.printNext(round, formatRound) });
  } catch (error) {
    if (signal.aborted) return signal.reason as number;
    throw error;
  }
}
