import type { TraceRequest } from '../../contract/trace.ts';
import type { Pair } from '../explanation.ts';
import type { Side } from '../lab.ts';

/** A skewed clock is what is being studied, and a virtual one is steady as it is. */
export function pinsFor(sides: Pair<Side>): Pick<TraceRequest, 'pins'> {
  const hasOwnClock = sides.some(
    ({ conditions, scene }) => conditions?.clock ?? scene.definition.time,
  );
  return { pins: hasOwnClock ? ['randomness'] : ['randomness', 'clocks'] };
}
