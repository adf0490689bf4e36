import { Fixed } from '../math/fixed.ts';
import { Quat } from '../math/quat.ts';
import type { Vec2 } from '../math/vec2.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Id } from './data.ts';

export type Pose = { readonly position: Vec3; readonly rotation?: Quat };

export type Shape =
  { readonly type: 'box'; readonly half: Vec3 } | { readonly type: 'ball'; readonly radius: Fixed };

/** Joins a new body to an earlier one. A hinge has an `axis`; without one it is a ball joint. Both vectors are in world space. */
export type Joint = {
  readonly to: Id;
  readonly at: Vec3;
  readonly axis?: Vec3;
  /** The least and greatest angle of a hinge, in radians. */
  readonly limits?: readonly [Fixed, Fixed];
  /** Drives a hinge, in radians a second. */
  readonly motor?: Fixed;
};

/** How a thing enters the solver, which owns its pose from then on. Units are metres and seconds. */
export type Body = Pose & {
  readonly shape: Shape;
  /** Immovable until it is sent `Release`. */
  readonly anchored?: boolean;
  readonly velocity?: Vec3;
  readonly spin?: Vec3;
  /** The default is 1. */
  readonly density?: Fixed;
  /** From 0, the default, to 1. */
  readonly bounce?: Fixed;
  /** Reports `Contact` when it starts to touch something. */
  readonly contacts?: boolean;
  /** Reports `Impact` while a contact's force is above this. */
  readonly impactsAbove?: Fixed;
  readonly joints?: readonly Joint[];
};

export const box = (half: Vec3): Shape => ({ type: 'box', half });

export const ball = (radius: Fixed): Shape => ({ type: 'ball', radius });

/** A pose in the x-y plane, for a flat game. */
export function flat({ x, y }: Vec2, radians?: Fixed): Pose {
  const position = { x, y, z: Fixed.ZERO };
  return radians === undefined
    ? { position }
    : { position, rotation: Quat.fromAxisAngle(Vec3.Z, radians) };
}

/** A world point in a pose's own frame. */
export function toLocal({ position, rotation }: Pose, point: Vec3): Vec3 {
  const offset = Vec3.sub(point, position);
  return rotation ? Quat.rotate(Quat.conjugate(rotation), offset) : offset;
}
