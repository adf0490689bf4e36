import { behaviour, Fixed, message, Read, signal, sparks, Vec3 } from '../../engine/index.ts';
import { Push } from '../../engine/physics/index.ts';

/** A message, so that something found after the solver has run can still throw bodies about. */
export const Blast = message<{ at: Vec3; radius: Fixed; speed: Fixed }>('blast');

/** To everything within half of a blast's radius. */
export const Scorched = signal('scorched');

export const blastWave = behaviour('blast-wave', {
  reads: { blasts: Read.inbox(Blast), space: Read.space, tier: Read.tier },
  writes: ['spawn'],
  emits: [Push, Scorched],
  run: ({ blasts, space, tier }) => ({
    commands: blasts.flatMap(({ at }) => sparks(at, tier)),
    signals: blasts.flatMap(({ at, radius, speed }) => [
      ...space.near(at, Fixed.mul(radius, Fixed.HALF)).map((id) => Scorched.to(id, null)),
      ...space.near(at, radius).map((id) => {
        const away = Vec3.sub(space.pose(id).position, at);
        const strength = Fixed.max(
          Fixed.ZERO,
          Fixed.sub(Fixed.ONE, Fixed.div(Vec3.length(away), radius)),
        );
        return Push.to(id, {
          velocity: Vec3.scale(Vec3.normalize(away), Fixed.mul(speed, strength)),
        });
      }),
    ]),
  }),
});
