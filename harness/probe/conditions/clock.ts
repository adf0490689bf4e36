import type { Conditions } from '../../contract/run.ts';
import { replaceClocks } from '../clocks.ts';

export function skewClocks({ startMs, rate }: NonNullable<Conditions['clock']>): void {
  // The calendar follows the finer clock: a million times its own whole milliseconds would stand still between them.
  const realNow = performance.now.bind(performance);
  const beganMs = realNow();
  replaceClocks((name, realMs, isCalendar) =>
    isCalendar ? startMs + (realNow() - beganMs) * rate : realMs * rate,
  );
}
