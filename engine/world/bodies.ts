import type { Vec3 } from '../math/vec3.ts';
import type { Body } from '../model/body.ts';
import type { Id } from '../model/data.ts';
import type { FloatPose } from './pool.ts';

/** What a world needs of a solver. Only a game that imports the physics stage bundles one. */
export interface Bodies {
  /** Returns the pose as the solver holds it. */
  add(id: Id, body: Body): FloatPose;
  remove(id: Id): void;
  motion(id: Id): { velocity: Vec3; spin: Vec3 };
  /** In id order. */
  active(): Id[];
}

export const NO_SOLVER: Bodies = { add: refuse, remove: () => undefined, motion: refuse, active: () => [] };

function refuse(id: Id): never {
  throw new Error(`Thing ${id} needs a body, and the pipeline has no solver. Add the physics() stage.`);
}
