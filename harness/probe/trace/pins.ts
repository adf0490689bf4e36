// Makes randomness and the clocks the same in every run, so that a profiler or a uuid does not come
// first among the differences. What a variation's hooks draw does not shift what the sim draws.
import { replaceClocks } from '../clocks.ts';
import { SeededRandom } from '../random.ts';
import { replaceRandomness } from '../taps/randomness.ts';
import type { RunTracker } from '../tracker.ts';

const START_MS = Date.UTC(2030, 0);
/** Little enough to spare a time budget, and enough to end a loop that waits. */
const READING_MS = 0.01;

export function pinRandomness(tracker: RunTracker): void {
  const [ofSim, ofAside] = [new SeededRandom(1), new SeededRandom(2)];
  const below = (bound: number): number =>
    (tracker.isAside ? ofAside : ofSim).between(0, bound - 1);
  replaceRandomness(<Value>(name: string, live: Value) => {
    if (name === 'Math.random') return (below(2 ** 32) / 2 ** 32) as Value;
    if (typeof live !== 'string') return live;
    if (name.endsWith('UUID'))
      return live.replace(/[\da-f]/g, () => below(16).toString(16)) as Value;
    return live.replace(/\d+/g, () => String(below(256))) as Value;
  });
}

export function pinClocks(tracker: RunTracker): void {
  let [simReadings, asideReadings] = [0, 0];
  replaceClocks((name, realMs, isCalendar) => {
    const readings = tracker.isAside ? ++asideReadings : ++simReadings;
    return (isCalendar ? START_MS : 0) + readings * READING_MS;
  });
}
