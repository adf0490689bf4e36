// Runs of a native program up to a step, which may end in a NaN where memory is filled.
import type { Conditions, RunResult } from '../../../contract/run.ts';
import type { Failure } from '../../../judge/evidence.ts';
import { firstDifferentStep } from '../../../judge/runs.ts';
import type { Outcome } from '../../../session/session.ts';
import { firstDifference } from '../../compare-results.ts';
import { RunFailure, type Lab, type Side } from '../../lab.ts';
import { REPLAYS } from '../../recording.ts';

/** One run of `side`. It has a result, or else it broke a fingerprint rule. */
export interface ProgramRun extends Pick<Outcome, 'result' | 'failure'> {
  side: Side;
}

/** Where the runs of an experiment stop. */
export interface Scope {
  lab: Lab;
  step: number;
}

export function under(side: Side, conditions: Conditions): Side {
  return { ...side, conditions: { ...side.conditions, ...conditions } };
}

export async function tryProgram({ lab, step }: Scope, side: Side): Promise<ProgramRun> {
  const { result, failure } = await lab.tryRun(side, { stopAtStep: step });
  return { side, result, failure };
}

export async function runProgram(scope: Scope, side: Side): Promise<ProgramRun> {
  const run = await tryProgram(scope, side);
  const obstacle = findObstacle(run);
  if (obstacle !== undefined) throw new RunFailure(side, obstacle);
  return run;
}

/** Why the run says nothing of the sim, and the fix. */
export function findObstacle({ failure }: ProgramRun): string | undefined {
  if (!failure || failure.kind === 'rule') return undefined;
  return [failure.message, failure.remedy ?? []].flat().join('. ');
}

export function firstDifferenceOf(a: ProgramRun, b: ProgramRun): number | undefined {
  if (a.result && b.result) return firstDifference(a.result, b.result);
  const [ours, theirs] = [a.failure?.step ?? Infinity, b.failure?.step ?? Infinity];
  return (
    firstDifferentStep(trailsOf(a.result ?? a.failure), trailsOf(b.result ?? b.failure)) ??
    (ours === theirs ? undefined : Math.min(ours, theirs))
  );
}

function trailsOf(ending: RunResult | Failure | undefined): string {
  return ending?.stepTrails ?? '';
}

/** In how many of `runs` runs `side` differs from `reference`. */
export async function countDiffering(
  scope: Scope,
  reference: ProgramRun,
  side: Side,
  runs: number,
): Promise<number> {
  const others = await Promise.all(Array.from({ length: runs }, () => runProgram(scope, side)));
  return others.filter((other) => firstDifferenceOf(reference, other) !== undefined).length;
}

export async function isRepeatable(scope: Scope, run: ProgramRun): Promise<boolean> {
  // Most that are not show it at once.
  for (const runs of [2, REPLAYS - 2])
    if ((await countDiffering(scope, run, run.side, runs)) > 0) return false;
  return true;
}
