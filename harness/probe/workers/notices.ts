import type { RunRequest } from '../../contract/run.ts';

export const NOTICES = {
  unanswered:
    "the run ended before the scene had a worker's reply, so what it does with that reply was not checked. Await replies inside step()",
  terminated:
    'a worker was terminated before it had loaded or answered its last message, so a reply or an error may have been missed. Await its reply before terminate()',
  unawaited:
    "a worker's reply reached the scene while no hook was waiting for it. Only the jobs variation shows whether its timing matters",
  busy: 'a worker was still busy when the run ended, so an error that it had yet to throw was not seen',
  notGathered:
    'the jobs variation stopped waiting for a busy worker, so its replies may not have been delayed or reordered',
};

/** Conditions that hold inside workers too, or that act only through the scene's hooks. */
const COVERED = new Set([
  ...['clock', 'nudgeMath', 'locale', 'jit', 'cores'],
  ...['frames', 'audio', 'capture', 'noise', 'lateJobs', 'restore', 'rerun'],
  ...['seed', 'disturbBeforeStep'],
]);

/** What a run asks for that stops at a worker's edge. */
export function describeReach({ time, conditions = {} }: RunRequest): string[] {
  const notices = Object.keys(conditions)
    .filter((name) => !COVERED.has(name))
    .map((name) => `the variation that changes ${name} may not reach inside workers`);
  if (time)
    notices.push('virtual time does not reach inside workers: their clocks and timers are real');
  return notices;
}
