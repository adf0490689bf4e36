// Not exported from index.ts: importing this file is what marks a build as having a probe left in.
import { noteDebugImported } from './holes.ts';
import type { Behaviour, Result } from './model/behaviour.ts';
import type { Id } from './model/data.ts';
import { toJson, type Probe } from './model/probe.ts';

/** Looks at what a behaviour is given for one thing, and at what it returns. */
type Look<Given, State, Value> = (given: Given, result: Result<State>) => Value;

/**
 * Writes what `pick` gives at each visit, unless that is undefined.
 * @probe
 */
export function log<Given, State>(
  behaviour: Behaviour<Given, State>,
  pick: NoInfer<Look<Given, State, unknown>>,
): Behaviour<Given, State> {
  return attach(behaviour, 'log', () => (given, result) => {
    const value = pick(given, result);
    return value === undefined ? undefined : { value };
  });
}

/**
 * Writes what `pick` gives at a thing's first visit, and whenever it differs from the visit before.
 * @probe
 */
export function watch<Given, State>(
  behaviour: Behaviour<Given, State>,
  pick: NoInfer<Look<Given, State, unknown>>,
): Behaviour<Given, State> {
  return attach(behaviour, 'watch', () => {
    const seen = new Map<Id, unknown>();
    return (given, result, id) => {
      const [previous, value] = [seen.get(id), pick(given, result) ?? null];
      seen.set(id, value);
      return toJson(previous) === toJson(value) ? undefined : { previous, value };
    };
  });
}

/**
 * Writes all that each visit is given and returns.
 * @probe
 */
export function trace<Given, State>(behaviour: Behaviour<Given, State>): Behaviour<Given, State> {
  return attach(behaviour, 'trace', () => (given, result) => ({ given, result }));
}

/**
 * Writes a visit for which `condition` holds, as `trace` does, and has the host stop there.
 * @probe
 */
export function breakWhen<Given, State>(
  behaviour: Behaviour<Given, State>,
  condition: NoInfer<Look<Given, State, boolean>>,
): Behaviour<Given, State> {
  return attach(
    behaviour,
    'break',
    () => (given, result) => (condition(given, result) ? { given, result } : undefined),
  );
}

function attach<Given, State>(
  behaviour: Behaviour<Given, State>,
  kind: Probe['kind'],
  start: Probe['start'],
): Behaviour<Given, State> {
  return { ...behaviour, probes: [...(behaviour.probes ?? []), { kind, start }] };
}

noteDebugImported();
