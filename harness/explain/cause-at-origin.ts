import type { Problem } from '../judge/verdict.ts';
import type { Cause, Origin, Pair, StateDifference } from './explanation.ts';

/** `callers` of a cause has no more than these. */
const CALLERS = 3;

export interface Traced {
  origin?: Origin;
  unconfirmed?: Origin;
  /** Where the snapshot is made, if that is at fault. */
  saveSite?: string;
  /** Why tracing could say nothing. */
  notTested?: string;
}

/** The snapshot came back wrong, which is no write of a hook's. */
export function isSnapshotAtFault({ kind, hook }: Cause): boolean {
  return hook === 'restore' || kind === 'alias';
}

/** Says of a cause what tracing shows. */
export function withOrigin(
  cause: Cause,
  { origin, saveSite }: Traced,
  { verdict, states }: { verdict?: Problem; states?: StateDifference },
): Cause {
  if (!origin) {
    // What the sim never reads is lost all the same, and `state()` shows it.
    const { path, values } = states ?? {};
    if (!saveSite || !path || !values) return cause;
    const evidence = `${cause.evidence} The snapshot is made at ${saveSite}.`;
    return withLoss({ ...cause, site: saveSite, evidence }, path, values);
  }
  const { site, expression, values } = origin;
  const placed = { site, callers: origin.callers.slice(0, CALLERS), ...cause };
  if (isSnapshotAtFault(cause) && origin.isReordered) {
    const summary = `${cause.summary}: \`${expression}\` gives the same values in another order after it`;
    return { ...placed, field: expression, values, isReordered: true, summary };
  }
  if (isSnapshotAtFault(cause)) return withLoss(placed, expression, values);
  if (cause.proven) return placed;
  if (verdict !== 'diverged')
    return { ...placed, summary: 'it is of no kind that has an experiment. See the origin' };
  const summary = `it is of no kind that has an experiment. Each platform gives \`${expression}\` its own value`;
  return { ...placed, name: expression, summary };
}

function withLoss(cause: Cause, field: string, values: Pair<string>): Cause {
  const loss = `\`${field}\` is ${values[0]} without it and ${values[1]} after it`;
  return { ...cause, field, values, summary: `${cause.summary}: ${loss}` };
}
