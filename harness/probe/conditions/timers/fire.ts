import type { Conditions } from '../../../contract/run.ts';
import type { Disturbance, Stage } from '../stage.ts';
import { timerQueue } from './queue.ts';

/**
 * Does what an event loop does after a step that took `stepMs`: each overdue timer fires once, in
 * order, and an interval does not make up for the turns that it missed.
 */
export function fireTimers(
  { player, host, lastStep }: Stage,
  { stepMs }: NonNullable<Conditions['timers']>,
): Disturbance {
  const fireDue = async (): Promise<void> => {
    for (const timer of timerQueue.listDue()) {
      // An earlier callback may have cleared or refreshed it.
      if (!timerQueue.isDue(timer)) continue;
      await player.call("a timer's callback", () => timer.fire());
      // What the callback returned is not awaited, since it may wait for a later step.
      await host.nextTask();
    }
  };
  const isDue = (step: number): boolean => {
    timerQueue.nowMs = (step + 1) * stepMs;
    return step < lastStep && timerQueue.listDue().length > 0;
  };
  return Object.assign(fireDue, { isDue });
}
