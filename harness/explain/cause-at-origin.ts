import type { Problem } from '../judge/verdict.ts';
import type { Cause, Origin } from './explanation.ts';

/** `callers` of a cause has no more than these. */
const CALLERS = 3;

/** The snapshot came back wrong, which is no write of a hook's. */
export function isSnapshotAtFault({ kind, hook }: Cause): boolean {
  return hook === 'restore' || kind === 'alias';
}

/** Says of a cause what its origin shows. */
export function withOrigin(
  cause: Cause,
  { origin, isWholeDifference }: { origin?: Origin; isWholeDifference?: boolean },
  verdict: Problem | undefined,
): Cause {
  if (!origin) return cause;
  const { site, expression, step, values, evidence } = origin;
  const placed = { site, callers: origin.callers.slice(0, CALLERS), ...cause };
  if (isSnapshotAtFault(cause)) {
    const change = `\`${expression}\` is ${values[0]} without it and ${values[1]} after it`;
    return { ...placed, field: expression, values, summary: `${cause.summary}: ${change}` };
  }
  if (cause.proven) return placed;
  // Feeding is an experiment too, and between platforms nothing else can have given the value.
  if (verdict !== 'diverged' || !isWholeDifference) return cause;
  const summary = `each platform gives \`${expression}\` its own value`;
  return { ...placed, kind: 'platform', name: expression, step, proven: true, summary, evidence };
}
