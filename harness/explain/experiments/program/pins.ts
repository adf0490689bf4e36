// Holds still all that a program takes from its machine, so that one thing can be changed alone.
import { withoutLabel } from '../../../contract/platform.ts';
import type { Conditions } from '../../../contract/run.ts';
import type { Side } from '../../lab.ts';
import { findObstacle, tryProgram, under, type Scope } from './runs.ts';

export const PINS = {
  heap: { fill: 0, order: 'rising' },
  clock: { startMs: Date.UTC(1999, 0), rate: 0, tickMs: 0.001 },
  random: 0,
  fixedAddresses: true,
} as const satisfies Conditions;

const pinnedSides = new WeakMap<Side, Promise<Side>>();

/** Only a program that runs on this machine as it is can have libraries preloaded. */
export function canPin({ scene, platform }: Side): boolean {
  return withoutLabel(scene.targets.get(platform) ?? '') === 'native';
}

/** `side` with each pin that takes effect on it. */
export function pin(scope: Scope, side: Side): Promise<Side> {
  const pinned = pinnedSides.get(side) ?? findPins(scope, side);
  pinnedSides.set(side, pinned);
  return pinned;
}

async function findPins(scope: Scope, side: Side): Promise<Side> {
  if (!canPin(side)) return side;
  const works = async (pins: Conditions): Promise<boolean> =>
    findObstacle(await tryProgram(scope, under(side, pins))) === undefined;
  if (await works(PINS)) return under(side, PINS);
  let pins: Conditions = {};
  for (const [name, setting] of Object.entries(PINS))
    if (await works({ ...pins, [name]: setting })) pins = { ...pins, [name]: setting };
  return under(side, pins);
}
