import type { FunctionKind } from '../../probe/inspection.ts';
import { bisect, isSameResult } from '../lab.ts';
import { describeCall, siteOf, type Inquiry, type ProvenCause } from './inquiry.ts';

/**
 * Feeds the second side's results of some functions into the first. If that makes the sides agree, it narrows down to the first call
 * that matters. That is seldom the first call that differs, since rounding swallows most differences.
 */
export async function findGuiltyCall({ lab, sides, step, ruledOut, notTested }: Inquiry, kinds: FunctionKind[], suspects: string): Promise<ProvenCause | undefined> {
  const [a, b] = sides;
  lab.announce(`trying ${suspects}`);
  const [own, theirs] = await Promise.all([lab.run(a, { stopAtStep: step, feed: { kinds, results: [] } }), lab.run(b, { stopAtStep: step, recordResults: kinds })]);
  if (isSameResult(own, theirs)) return void notTested.push(`${suspects}, since watching them hides the difference`);
  if (theirs.results!.length === 0) return void ruledOut.push(`${suspects}: not called`);
  const fed = await lab.run(a, { stopAtStep: step, feed: { kinds, results: theirs.results! } });
  if (fed.fedCount === 0) return void ruledOut.push(`${suspects}: the same results on both sides`);
  if (!isSameResult(fed, theirs)) return void ruledOut.push(`${suspects} alone: ${fed.fedCount} results differ, and the difference stays without them`);

  const feedFirst = (limit: number): ReturnType<typeof lab.run> => lab.run(a, { stopAtStep: step, feed: { kinds, results: fed.results!, limit } });
  const count = await bisect(fed.fedCount!, async (limit) => !isSameResult(await feedFirst(limit), own));
  const { kind, name, call, results, stack, step: callStep } = (await feedFirst(count)).traced!;
  const place = siteOf(a, stack);
  const outcome = kind === 'sort'
    ? `It gives another order on ${b.label}, as a sort does when its comparator is inconsistent.`
    : `It gives ${results[0]} on ${a.label} and ${results[1]} on ${b.label}.`;
  const harmless = count > 1 ? ` It is differing call number ${count}, and the earlier ones were harmless.` : '';
  return {
    kind,
    name,
    call,
    step: callStep,
    ...place,
    summary: describeCall(call, callStep, place.site),
    evidence: `${outcome} Fed the other side's results, ${a.label} agrees with it.${harmless}`,
  };
}
