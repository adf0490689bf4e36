import { Fixed } from '../math/fixed.ts';
import { Vec3 } from '../math/vec3.ts';
import { toLocal, type Pose, type Shape } from '../model/body.ts';
import type { Id } from '../model/data.ts';
import type { Space } from '../model/reader.ts';
import type { Bodies } from '../model/system.ts';
import { STRIDE, type Pool } from './pool.ts';
import type { Things } from './things.ts';

/** Keeps the float pass from dropping a true hit, anywhere in Fixed's range. */
const SLACK = 1.001;

/** `bodies` is asked each time, because a solver starts after its world does. */
export function spaceOf(things: Things, pool: Pool, bodies: () => Bodies): Space {
  return {
    near: (centre, radius, kind) =>
      candidates(pool, centre, radius)
        .filter(
          (id) =>
            (!kind || things.kindOf(id) === kind) &&
            touches(things.poseOf(id), things.shapeOf(id), centre, radius),
        )
        .sort((a, b) => a - b),
    has: (id) => pool.has(id),
    pose: (id) => things.poseOf(id),
    velocity: (id) => bodies().motion(id).velocity,
    active: () => bodies().active(),
  };
}

/** A quick pass over bounding spheres. It finds too much, and in the pool's order, so neither may reach the sim. */
function candidates({ ids, decorative, values }: Pool, centre: Vec3, radius: Fixed): Id[] {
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
  if (shape?.type !== 'box')
    return isWithin(
      Vec3.sub(centre, pose.position),
      Fixed.add(radius, shape?.radius ?? Fixed.ZERO),
    );
  const { x, y, z } = toLocal(pose, centre);
  const beyond = (offset: Fixed, half: Fixed): Fixed =>
    Fixed.max(Fixed.sub(Fixed.abs(offset), half), Fixed.ZERO);
  return isWithin(
    { x: beyond(x, shape.half.x), y: beyond(y, shape.half.y), z: beyond(z, shape.half.z) },
    radius,
  );
}

function isWithin({ x, y, z }: Vec3, distance: Fixed): boolean {
  return x * x + y * y + z * z <= distance * distance;
}
