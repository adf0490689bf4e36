import { Rng } from './math/rng.ts';
import { v3, Vec3 } from './math/vec3.ts';
import { behaviour } from './model/behaviour.ts';
import { despawn, spawn, type Command } from './model/command.ts';
import type { Tier } from './model/settings.ts';
import { thing } from './model/thing.ts';
import { Draw } from './render/draw.ts';

/** `velocity` is in metres a step. */
type ParticleState = { position: Vec3; velocity: Vec3; stepsLeft: bigint };

/** Left out of the hash, yet born and ended in the fixed step: each one's slot in the pool moves others that are hashed. */
export const Particle = thing<ParticleState>('particle', {
  pose: ({ position }) => ({ position }),
  decorative: true,
});

const PER_BURST = { low: 3n, high: 8n };
const SPREAD = v3(0.12, 0.12, 0.12);
const FALL = v3(0, -0.003, 0);

/** A puff of sparks. Its rng comes from where it is, so that decoration takes no draws from the game's. */
export function sparks(position: Vec3, tier: Tier): Command[] {
  const [commands] = Rng.times(Rng.seed(position.x ^ position.y), PER_BURST[tier], (rng, index) => {
    const [velocity, next] = Rng.inBox(rng, SPREAD);
    return [spawn(Particle, { position, velocity, stepsLeft: 12n + 2n * index }), next];
  });
  return commands;
}

export const ageParticles = behaviour('age-particles', {
  on: Particle,
  writes: ['self', 'despawn'],
  run: ({ id, self: { position, velocity, stepsLeft } }) =>
    stepsLeft === 0n
      ? { commands: [despawn(id)] }
      : {
          self: {
            position: Vec3.add(position, velocity),
            velocity: Vec3.add(velocity, FALL),
            stepsLeft: stepsLeft - 1n,
          },
        },
});

export const drawParticles = behaviour('draw-particles', {
  on: Particle,
  writes: ['draws'],
  run: ({ id, self }) => ({
    draws: [
      Draw.disc(
        [0, 0, 0],
        0.04 + Number(self.stepsLeft) / 110,
        self.stepsLeft > 10n ? 0xffd54a : 0xff7a2f,
        id,
      ),
    ],
  }),
});
