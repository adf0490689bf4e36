// Functions whose results are the platform's to choose.
import type { RunResult } from '../../contract/run.ts';
import type { CallResult, FunctionKind } from '../../contract/taps.ts';
import { bisect } from '../bisect.ts';
import { isSameResult } from '../compare-results.ts';
import {
  describeCall,
  describeEarlierCalls,
  isBetweenScriptPlatforms,
  originAt,
  type Experiment,
  type ExperimentResult,
  type Inquiry,
} from './experiment.ts';

export const mathExperiment: Experiment = {
  appliesTo: (inquiry) => isBetweenScriptPlatforms(inquiry) || inquiry.varied?.variation === 'math',
  run: (inquiry) => findCall(inquiry, ['math'], "Math's functions"),
};

export const localeExperiment: Experiment = {
  appliesTo: (inquiry) =>
    isBetweenScriptPlatforms(inquiry) || inquiry.varied?.variation === 'locale',
  // Between platforms, a date's text is read otherwise by another parser and not in another zone.
  run: (inquiry) =>
    findCall(
      inquiry,
      inquiry.varied ? ['locale', 'dateText'] : ['locale'],
      'locale-dependent calls',
    ),
};

export const sortExperiment: Experiment = {
  appliesTo: isBetweenScriptPlatforms,
  run: (inquiry) => findCall(inquiry, ['sort'], 'sort comparators'),
};

/**
 * Feeds the second side's results of some functions into the first. If that makes the sides agree,
 * it narrows down to the first call that matters. That is seldom the first call that differs, since
 * rounding swallows most differences.
 */
export async function findCall(
  { lab, sides, step }: Inquiry,
  kinds: FunctionKind[],
  suspects: string,
): Promise<ExperimentResult> {
  const [a, b] = sides;
  const feed = (results: CallResult[] = [], limit?: number): Promise<RunResult> =>
    lab.run(a, { stopAtStep: step, feed: { kinds, results, limit } });
  lab.announce(`trying ${suspects}`);
  const [own, theirs] = await Promise.all([
    feed(),
    lab.run(b, { stopAtStep: step, recordResults: kinds }),
  ]);
  if (isSameResult(own, theirs))
    return { notTested: [`${suspects}, since watching them hides the difference`] };
  const ruleOut = (finding: string): ExperimentResult =>
    theirs.features.includes('worker')
      ? { ruledOut: [`outside workers, ${finding}`], notTested: [`${suspects} inside workers`] }
      : { ruledOut: [finding] };
  if (!theirs.results?.length) return ruleOut(`${suspects}: not called`);
  const fed = await feed(theirs.results);
  if (!fed.fedCount) return ruleOut(`${suspects}: the same results on both sides`);
  if (!isSameResult(fed, theirs))
    return ruleOut(
      `${suspects} alone: ${fed.fedCount} results differ, and the difference stays without them`,
    );

  const count = await bisect(
    fed.fedCount,
    async (limit) => !isSameResult(await feed(fed.results, limit), own),
  );
  const { traced } = await feed(fed.results, count);
  if (!traced) return { notTested: [`${suspects}, since their calls change from run to run`] };
  const { kind, name, call, results, stack, step: callStep } = traced;
  const origin = originAt(lab, a, stack, { expression: call, step: callStep, values: results });
  const outcome =
    kind === 'sort'
      ? `It gives another order on ${b.label}, as a sort does when its comparator is inconsistent.`
      : `It gives ${results[0]} on ${a.label} and ${results[1]} on ${b.label}.`;
  const evidence = `${outcome} Fed the other side's results, ${a.label} agrees with it.${describeEarlierCalls(count)}`;
  return {
    cause: {
      kind,
      name,
      call,
      step: callStep,
      summary: describeCall(call, a, callStep, origin?.site),
      evidence,
    },
    origin,
  };
}
