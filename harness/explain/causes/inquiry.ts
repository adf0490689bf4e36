import { mapStack } from '../../build/source-map.ts';
import type { Cause, Pair } from '../explanation.ts';
import type { Lab, Side } from '../lab.ts';

/** A difference whose cause is sought. */
export interface Inquiry {
  lab: Lab;
  sides: Pair<Side>;
  /** The first step at which the sides differ. */
  step: number;
  /** Each experiment that shows no cause adds its suspect to one of these. */
  ruledOut: string[];
  notTested: string[];
}

export type ProvenCause = Omit<Cause, 'proven' | 'ruledOut' | 'notTested'> & { evidence: string };

/** A cause's place in the sources, from a stack taken on `side`. */
export function siteOf(side: Side, stack: string): Pick<Cause, 'site' | 'callers'> {
  const [site, ...callers] = new Set(mapStack(side.scene.bundle, stack).map(({ file, line }) => `${file}:${line}`));
  return { site, callers: callers.slice(0, 3) };
}

export function describeCall(call: string, step: number, site: string | undefined): string {
  return `${call} at step ${step}${site === undefined ? '' : `, ${site}`}`;
}
