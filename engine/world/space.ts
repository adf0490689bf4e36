import { Fixed } from '../math/fixed.ts';
import { Vec3 } from '../math/vec3.ts';
import { toLocal, type Pose, type Shape } from '../model/body.ts';
import type { Id } from '../model/data.ts';
import type { Kind } from '../model/thing.ts';
import { STRIDE } from './pool.ts';
import type { World } from './world.ts';

/** Live questions about where things are. */
export interface Space {
  /** The things whose real bounds come within `radius` of `centre`, in id order. Decorative things are never found. */
  near(centre: Vec3, radius: Fixed, kind?: Kind): Id[];
  /** False for a thing that is gone or has no transform, whose pose it is an error to ask for. */
  has(id: Id): boolean;
  pose(id: Id): Pose;
  /** A body's velocity, in metres a second. */
  velocity(id: Id): Vec3;
  /** The bodies that are awake, in id order. */
  active(): Id[];
}

/** Keeps the float pass from dropping a true hit, anywhere in Fixed's range. */
const SLACK = 1.001;

export function spaceOf(world: World): Space {
  const { things } = world;
  return {
    near: (centre, radius, kind) => candidates(world, centre, radius)
      .filter((id) => (!kind || things.kindOf(id) === kind) && touches(things.poseOf(id), things.shapeOf(id), centre, radius))
      .sort((a, b) => a - b),
    has: (id) => world.pool.has(id),
    pose: (id) => things.poseOf(id),
    velocity: (id) => world.bodies.motion(id).velocity,
    active: () => world.bodies.active(),
  };
}

/** A quick pass over bounding spheres. It finds too much, and in the pool's order, so neither may reach the sim. */
function candidates({ pool: { ids, decorative, values } }: World, centre: Vec3, radius: Fixed): Id[] {
  const { x, y, z } = Vec3.toFloats(centre);
  const range = Fixed.toFloat(radius) + SLACK - 1;
  return ids.filter((_, index) => {
    const offset = index * STRIDE;
    const dx = values[offset]! - x;
    const dy = values[offset + 1]! - y;
    const dz = values[offset + 2]! - z;
    const reach = (range + values[offset + 7]!) * SLACK;
    return dx * dx + dy * dy + dz * dz <= reach * reach && !decorative[index];
  });
}

function touches(pose: Pose, shape: Shape | undefined, centre: Vec3, radius: Fixed): boolean {
  if (shape?.type !== 'box') return isWithin(Vec3.sub(centre, pose.position), Fixed.add(radius, shape?.radius ?? Fixed.ZERO));
  const { x, y, z } = toLocal(pose, centre);
  const beyond = (offset: Fixed, half: Fixed): Fixed => Fixed.max(Fixed.sub(Fixed.abs(offset), half), Fixed.ZERO);
  return isWithin({ x: beyond(x, shape.half.x), y: beyond(y, shape.half.y), z: beyond(z, shape.half.z) }, radius);
}

function isWithin({ x, y, z }: Vec3, distance: Fixed): boolean {
  return x * x + y * y + z * z <= distance * distance;
}
