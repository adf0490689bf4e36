import { Fixed } from '../math/fixed.ts';
import { Quat } from '../math/quat.ts';
import type { FloatVector } from '../math/vec3.ts';
import type { Pose } from './body.ts';

/** A pose as the pool, the solver and the renderer hold it. A behaviour never sees one. */
export interface FloatPose {
  position: FloatVector;
  rotation: FloatVector & { w: number };
}

export function toFloatPose({ position, rotation = Quat.IDENTITY }: Pose): FloatPose {
  const { toFloat } = Fixed;
  return {
    position: { x: toFloat(position.x), y: toFloat(position.y), z: toFloat(position.z) },
    rotation: {
      x: toFloat(rotation.x),
      y: toFloat(rotation.y),
      z: toFloat(rotation.z),
      w: toFloat(rotation.w),
    },
  };
}
