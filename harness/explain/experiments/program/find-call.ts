import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Conditions, PreloadedCondition } from '../../../contract/run.ts';
import { bisect } from '../../bisect.ts';
import type { Evaluation, Origin, Pair } from '../../explanation.ts';
import { tolerate, type Side } from '../../lab.ts';
import { findSourceLines, originAtLines } from '../../native/debug-info.ts';
import {
  firstDifferenceOf,
  runProgram,
  tryProgram,
  under,
  type ProgramRun,
  type Scope,
} from './runs.ts';

/** The system's libraries and samesim's own. */
const NOT_THE_GAMES = /^\/(usr\/)?lib|\/conditions-\w+\.so$/;

export interface Call extends Omit<Evaluation, 'site'> {
  /** Absent without debug information. */
  origin?: Origin;
}

/**
 * Switches from the first run's setting to the second's at a later and later call of `library`. The
 * last call at which that still changes the result is one that the result depends on.
 */
export function findCall(
  scope: Scope,
  [base, changed]: Pair<ProgramRun>,
  library: PreloadedCondition,
  before: Conditions,
): Promise<Call | undefined> {
  const { lab } = scope;
  const total = Math.max(
    ...[base, changed].map(({ result }) => result?.preloadedCalls?.[library] ?? 0),
  );
  const splitAt = (call: number, traceFile?: string): Side =>
    under(changed.side, { split: { call, before, traceFile } });
  const differsFrom = async (call: number): Promise<boolean> =>
    firstDifferenceOf(base, await runProgram(scope, splitAt(call))) !== undefined;
  // The cause stands without its call, which a clock that jumps may put out of reach.
  return tolerate([], async () => {
    lab.announce('narrowing down the call');
    if (!(await differsFrom(1)) || (await differsFrom(total + 1))) return undefined;
    const call = total + 1 - (await bisect(total, (count) => differsFrom(total + 1 - count)));
    const file = join(mkdtempSync(join(lab.session.tempFolder, 'call-')), 'trace');
    // The program ends at the call, which gives the step.
    const { failure } = await tryProgram(scope, splitAt(call, file));
    if (!existsSync(file)) return undefined;
    const [expression = '', ours = '', theirs = '', ...frames] = readFileSync(file, 'utf8').split(
      '\n',
    );
    const found: Call = { expression, step: failure?.step ?? scope.step, values: [ours, theirs] };
    const lines = await Promise.all(
      frames.flatMap((frame) => {
        const [, address, object] = /^([\da-f]+) (.+)$/.exec(frame) ?? [];
        if (object === undefined || NOT_THE_GAMES.test(object)) return [];
        return findSourceLines(lab, object, [BigInt(`0x${address}`)]);
      }),
    );
    return { ...found, origin: originAtLines(lab, lines.flat(), found) };
  });
}
