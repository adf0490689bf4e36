import { mapStack } from '../../build/source-map.ts';
import type { VariationName } from '../../contract/scene.ts';
import type { Problem } from '../../judge/verdict.ts';
import { unique } from '../../system/lists.ts';
import { atStep } from '../between-stamps.ts';
import type { Cause, Evaluation, Origin, Pair } from '../explanation.ts';
import { artifactOf, type Lab, type Side } from '../lab.ts';
import type { Recording } from '../recording.ts';
import { cutFrame, formatSite, readSourceLines } from '../sources.ts';
import type { TracedPair } from '../trace/traced-pair.ts';

/** Tries to prove one kind of cause. `index.ts` lists them in the order in which they are tried. */
export interface Experiment {
  appliesTo(inquiry: Inquiry): boolean;
  run(inquiry: Inquiry): Promise<ExperimentResult>;
}

/** A difference whose cause is sought. */
export interface Inquiry {
  lab: Lab;
  sides: Pair<Side>;
  /** The first step at which the sides differ. */
  step: number;
  verdict: Problem;
  /** The variation that the second side ran under, and which of its cases. */
  varied?: { variation: VariationName; label: string };
  /** The sim is JavaScript, whose globals can be tapped. */
  isScript: boolean;
  /**
   * For a flaky scene: two runs that differed, with what they drew from randomness and the clocks.
   */
  recording?: Recording;
}

/** A cause, or what the experiment has shown not to be one, and what it could not test. */
export interface ExperimentResult extends Partial<Pick<Cause, 'ruledOut' | 'notTested'>> {
  cause?: ProvenCause;
  /** The very call, where the experiment has found it. Otherwise values are traced. */
  origin?: Origin;
  /** Sides of a flaky scene that the experiment has made to differ in the same way every time. */
  steady?: { sides: Pair<Side>; step: number; pair?: TracedPair };
}

export type ProvenCause = Omit<Cause, 'proven' | 'ruledOut' | 'notTested'> & { evidence: string };

/** A call as an origin, from a stack taken on `side`. */
export function originAt(
  { session }: Lab,
  side: Side,
  stack: string,
  call: Omit<Evaluation, 'site'>,
): Origin | undefined {
  const [place, ...outer] = mapStack(artifactOf(side), stack);
  if (!place) return undefined;
  const site = formatSite(place);
  const callers = unique(outer.map(formatSite)).filter((caller) => caller !== site);
  return {
    site,
    ...call,
    callers,
    frame: cutFrame(readSourceLines(session.project.root, place.path), place),
  };
}

export function describeCall(call: string, side: Side, step: number, site?: string): string {
  return `${call} ${atStep(side, step)}${site === undefined ? '' : `, ${site}`}`;
}

/** A sentence to add to the evidence, if the call that matters is not the first that differs. */
export function describeEarlierCalls(count: number): string {
  return count > 1
    ? ` It is differing call number ${count}, and the earlier ones were harmless.`
    : '';
}

export function isBetweenScriptPlatforms({ verdict, isScript }: Inquiry): boolean {
  return verdict === 'diverged' && isScript;
}
