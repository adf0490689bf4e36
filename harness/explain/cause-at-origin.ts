import type { Problem } from '../judge/verdict.ts';
import type { Cause } from './explanation.ts';
import type { Traced } from './trace/origin.ts';

/** `callers` of a cause has no more than these. */
const CALLERS = 3;

/** Says of a cause what its origin shows. */
export function withOrigin(
  cause: Cause,
  { origin, isWholeDifference }: Traced,
  verdict: Problem | undefined,
): Cause {
  if (!origin) return cause;
  const { site, expression, step, values, evidence } = origin;
  const placed = { site, callers: origin.callers.slice(0, CALLERS), ...cause };
  if (cause.hook === 'restore') {
    const change = `\`${expression}\` is ${values[0]} without it and ${values[1]} after it`;
    return { ...placed, field: expression, values, summary: `${cause.summary}: ${change}` };
  }
  if (cause.proven) return placed;
  // Feeding is an experiment too, and between platforms nothing else can have given the value.
  if (verdict !== 'diverged' || !isWholeDifference) return cause;
  const summary = `each platform gives \`${expression}\` its own value`;
  return { ...placed, kind: 'platform', name: expression, step, proven: true, summary, evidence };
}
