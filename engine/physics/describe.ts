// The seam where Fixed descriptions become the solver's floats.
import RAPIER from '@dimforge/rapier3d-deterministic-compat';
import { Fixed } from '../math/fixed.ts';
import { Vec3 } from '../math/vec3.ts';
import { toLocal, type Body, type Joint, type Pose } from '../model/body.ts';
import { toFloatPose } from '../model/float-pose.ts';

const { toFloat } = Fixed;
const MOTOR_STIFFNESS = 200;

export function describeBody(body: Body): RAPIER.RigidBodyDesc {
  const { position, rotation } = toFloatPose(body);
  const velocity = Vec3.toFloats(body.velocity ?? Vec3.ZERO);
  return (body.anchored ? RAPIER.RigidBodyDesc.fixed() : RAPIER.RigidBodyDesc.dynamic())
    .setTranslation(position.x, position.y, position.z)
    .setRotation(rotation)
    .setLinvel(velocity.x, velocity.y, velocity.z)
    .setAngvel(Vec3.toFloats(body.spin ?? Vec3.ZERO));
}

export function describeCollider({
  shape,
  density = Fixed.ONE,
  bounce = Fixed.ZERO,
  contacts,
  impactsAbove,
}: Body): RAPIER.ColliderDesc {
  const collider =
    shape.type === 'ball'
      ? RAPIER.ColliderDesc.ball(toFloat(shape.radius))
      : RAPIER.ColliderDesc.cuboid(
          toFloat(shape.half.x),
          toFloat(shape.half.y),
          toFloat(shape.half.z),
        );
  const { NONE, COLLISION_EVENTS, CONTACT_FORCE_EVENTS } = RAPIER.ActiveEvents;
  return collider
    .setDensity(toFloat(density))
    .setRestitution(toFloat(bounce))
    .setActiveEvents(
      (contacts ? COLLISION_EVENTS : NONE) |
        (impactsAbove === undefined ? NONE : CONTACT_FORCE_EVENTS),
    )
    .setContactForceEventThreshold(toFloat(impactsAbove ?? Fixed.ZERO));
}

export function describeJoint({ at, axis }: Joint, parent: Pose, child: Pose): RAPIER.JointData {
  const anchorOn = (pose: Pose): RAPIER.Vector => Vec3.toFloats(toLocal(pose, at));
  if (!axis) return RAPIER.JointData.spherical(anchorOn(parent), anchorOn(child));
  const axisOf = (pose: Pose): RAPIER.Vector =>
    Vec3.toFloats(toLocal(pose, Vec3.add(pose.position, axis)));
  return RAPIER.JointData.revoluteWithAxes(
    anchorOn(parent),
    anchorOn(child),
    axisOf(parent),
    axisOf(child),
  );
}

export function tuneJoint(made: RAPIER.ImpulseJoint, { limits, motor }: Joint): void {
  made.setContactsEnabled(false);
  if (!(made instanceof RAPIER.RevoluteImpulseJoint)) return;
  if (limits) made.setLimits(toFloat(limits[0]), toFloat(limits[1]));
  if (motor !== undefined) made.configureMotorVelocity(toFloat(motor), MOTOR_STIFFNESS);
}
