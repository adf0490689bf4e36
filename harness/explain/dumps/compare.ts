// Two players' dumps: where they part, and whether the game or the network is to blame.
import { UsageError } from '../../contract/errors.ts';
import type { Dump } from '../../project/dump.ts';
import { unique } from '../../system/lists.ts';
import { listSome, shorten, show } from '../../system/words.ts';
import { mapPair, type Pair, type PathDifference } from '../explanation.ts';
import { compareInputs, type InputDifference } from './inputs.ts';
import { compareKept, firstKeptStep, keptState } from './kept-states.ts';

/** It has a `path` if both dumps keep the state of `step`. */
export interface Desync extends Partial<PathDifference> {
  /**
   * `simulation`: the same seed and inputs gave different states. `inputs`: those differed, no
   * later than the states did. `seed`: the games did not start alike.
   */
  kind: 'simulation' | 'inputs' | 'seed';
  /** The first step whose checksums differ. If none does, the first whose inputs do, or 0 for the seed. */
  step: number;
  /** Absent if none differs. */
  checksums?: Pair<string>;
  /** The first inputs that differ, whether before `step` or after it. */
  input?: InputDifference;
  /** If `step` is older than the kept states: the first that both keep, and that differs. */
  later?: PathDifference & { step: number };
}

export interface DumpComparison {
  /** The steps that both dumps have. */
  comparedSteps: number;
  divergence?: Desync;
  /** What was not compared, and what else a reader should know. */
  notes: string[];
}

const MOST_NOTICES = 20;

export function compareDumps(dumps: Pair<Dump>): DumpComparison {
  refuseOtherPatterns(dumps);
  const [a, b] = dumps;
  const comparedSteps = Math.min(a.checksums.length, b.checksums.length);
  const { difference: input, reorderedStep = Infinity } = compareInputs(dumps, comparedSteps);
  const stateStep = firstDifferenceFrom(dumps, 1);
  const notes = describeGaps(dumps, comparedSteps);
  const step = stateStep ?? input?.step ?? (a.seed === b.seed ? undefined : 0);
  if (step === undefined) return { comparedSteps, notes };

  const kind = a.seed !== b.seed ? 'seed' : input && input.step <= step ? 'inputs' : 'simulation';
  if (kind === 'simulation' && reorderedStep <= step)
    notes.push(
      `the inputs list their keys in another order, first at step ${reorderedStep}. That matters if the game loops over them`,
    );
  const rejoined = a.checksums.findIndex(
    (checksum, at) => at >= step && checksum === b.checksums[at],
  );
  if (stateStep !== undefined && rejoined !== -1)
    notes.push(`the checksums agree again at step ${rejoined + 1}`);
  const states = stateStep === undefined ? {} : describeStates(dumps, stateStep);
  return { comparedSteps, divergence: { kind, step, ...states, input }, notes };
}

/** A copy that was taken once would agree with its peer's whatever the games did. */
export function standsStill({ checksums }: Dump): boolean {
  return checksums.length > 1 && checksums.every((checksum) => checksum === checksums[0]);
}

/** Whether two lists of `ignore` patterns are the same, in whatever order. */
export function areSamePatterns(a: readonly string[], b: readonly string[]): boolean {
  const [ours, theirs] = mapPair([a, b], (list) => JSON.stringify(unique(list).sort()));
  return ours === theirs;
}

export function listPatterns(patterns: readonly string[]): string {
  return listSome(patterns.map(show)) || 'nothing';
}

function refuseOtherPatterns([a, b]: Pair<Dump>): void {
  if (areSamePatterns(a.ignore, b.ignore)) return;
  throw new UsageError(
    `${a.file} ignores ${listPatterns(a.ignore)} and ${b.file} ignores ${listPatterns(b.ignore)}, so their checksums cannot be compared. Take both dumps from one version of the game.`,
  );
}

function firstDifferenceFrom([a, b]: Pair<Dump>, firstStep: number): number | undefined {
  const lastStep = Math.min(a.checksums.length, b.checksums.length);
  for (let step = firstStep; step <= lastStep; step++)
    if (a.checksums[step - 1] !== b.checksums[step - 1]) return step;
  return undefined;
}

function describeStates(dumps: Pair<Dump>, step: number): Partial<Desync> {
  const checksums = mapPair(dumps, (dump) => dump.checksums[step - 1] ?? '');
  const keptStep = firstDifferenceFrom(dumps, Math.max(step, ...dumps.map(firstKeptStep)));
  if (keptStep === undefined) return { checksums };
  const [a, b] = dumps;
  const found = compareKept([keptState(a, keptStep), keptState(b, keptStep)]);
  if (!found)
    throw new UsageError(
      `${a.file} and ${b.file} hold one state at step ${keptStep} in different bytes, which the monitor never writes. Ask for both files again.`,
    );
  return { checksums, ...(keptStep === step ? found : { later: { step: keptStep, ...found } }) };
}

function describeGaps(dumps: Pair<Dump>, comparedSteps: number): string[] {
  const notes = unique(dumps.flatMap(({ notices }) => notices));
  const gaps = notes.slice(0, MOST_NOTICES).map((notice) => `the monitor says: ${shorten(notice)}`);
  for (const dump of dumps) {
    const { file, checksums } = dump;
    if (checksums.length === 0)
      gaps.push(`${file} has no step. Call monitor.step() after each one`);
    else if (checksums.length > comparedSteps)
      gaps.push(
        `only ${file} goes on from step ${comparedSteps} to step ${checksums.length}, so that part was not compared`,
      );
    if (standsStill(dump)) gaps.push(`the state in ${file} never changes`);
  }
  return gaps;
}
