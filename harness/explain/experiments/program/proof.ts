// What the experiments on a program's machine have in common.
import { upToStep } from '../../between-stamps.ts';
import type { Side } from '../../lab.ts';
import { mapPair, type Pair } from '../../explanation.ts';
import { REPLAYS } from '../../recording.ts';
import type { ExperimentResult, Inquiry } from '../experiment.ts';
import { canPin } from './pins.ts';
import { firstDifferenceOf, isRepeatable, runProgram, type ProgramRun } from './runs.ts';
import type { FindingKind } from './suspects.ts';

export function isFindingAmong(inquiry: Inquiry, findings: readonly FindingKind[]): boolean {
  const { verdict, varied, sides } = inquiry;
  // The scene's own variation changes something else than samesim's of that name.
  if (verdict === 'fragile' && sides[1].conditions?.options) return false;
  const finding = verdict === 'fragile' ? varied?.variation : verdict;
  return findings.some((listed) => listed === finding) && sides.some(canPin);
}

/** The sides to experiment on. Between builds, each comes with the one that it must come to agree with. */
export function listSubjects({ verdict, sides: [a, b] }: Inquiry): [Side, Side?][] {
  if (verdict !== 'diverged') return [[b]];
  const both: Pair<Side>[] = [
    [a, b],
    [b, a],
  ];
  return both.filter(([side]) => canPin(side));
}

/**
 * Two runs that differ in one setting, and part. A rare fault can do that by luck, so each must give
 * its own trail every time. Gives the evidence, if they do.
 */
export async function prove(
  inquiry: Inquiry,
  pair: Pair<ProgramRun>,
  labels: Pair<string>,
  counterpart?: Side,
): Promise<string | undefined> {
  const other = counterpart && (await runProgram(inquiry, counterpart));
  const agreeing = other && pair.findIndex((own) => firstDifferenceOf(own, other) === undefined);
  if (agreeing === -1) return undefined;
  for (const run of pair) if (!(await isRepeatable(inquiry, run))) return undefined;
  const repeats =
    `With all else held still, ${labels[0]} gives one result and ${labels[1]} another, ` +
    `each ${REPLAYS} times of ${REPLAYS}.`;
  return agreeing === undefined
    ? repeats
    : `${repeats} With ${labels[agreeing]}, the two builds agree ${upToStep(pair[0].side, inquiry.step)}.`;
}

/** For a flaky scene, the pair stands in for runs that differ only by chance. */
export function asSteadySides(
  { verdict }: Inquiry,
  pair: Pair<ProgramRun>,
  labels: Pair<string>,
): ExperimentResult['steady'] {
  const step = firstDifferenceOf(...pair);
  if (verdict !== 'flaky' || step === undefined || pair.some(({ result }) => !result)) return;
  const sides = mapPair(pair, ({ side }, index) => ({
    ...side,
    label: `${side.platform} with ${labels[index]}`,
  }));
  return { sides, step };
}

/** Between builds, a suspect is ruled out only if both could be tried. */
export function ruleOut({ sides }: Inquiry, finding: string): ExperimentResult {
  return sides.every(canPin) ? { ruledOut: [finding] } : {};
}
