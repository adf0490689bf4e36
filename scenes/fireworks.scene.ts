// Rockets burst into stars that burn out at random. It stresses churn: the pool is reordered in nearly every step.
import {
  ageParticles,
  behaviour,
  despawn,
  Draw,
  drawParticles,
  Fixed,
  flat,
  flatCamera,
  fx,
  gameScene,
  itemAt,
  Particle,
  pipeline,
  Read,
  Rng,
  signal,
  singleton,
  sparks,
  spawn,
  stage,
  thing,
  v2,
  Vec2,
  type Game,
} from '../engine/index.ts';
import { CENTRE, hud, NIGHT, panel, scenery, toneOn, upTo } from './common/presentation.ts';

/** `velocity` is in metres a step. */
type Flight = { position: Vec2; velocity: Vec2; hue: bigint };

const HUES = [0xff6b6b, 0xffd54a, 0x6bc4ff, 0x7dff9a, 0xe08bff];
const STARS_PER_BURST = 24n;
const STEPS_BETWEEN_ROCKETS = 11n;
const FALL = v2(0, -0.004);
const DRAG = fx(0.96);
const SPOKES = upTo(STARS_PER_BURST).map((index) =>
  Vec2.fromAngle(Fixed.mul(Fixed.TAU, Fixed.ratio(index, STARS_PER_BURST))),
);

const Rocket = thing<Flight>('rocket', { pose: ({ position }) => flat(position) });
const Star = thing<Flight & { stepsLeft: bigint }>('star', {
  pose: ({ position }) => flat(position),
});
const Show = singleton('show', { bursts: 0n });

const Burst = signal('burst');

const launch = behaviour('launch', {
  reads: { step: Read.step, rng: Read.rng },
  writes: ['spawn', 'rng'],
  run: ({ step, rng }) => {
    if (step % STEPS_BETWEEN_ROCKETS !== 1n) return {};
    const [x, placed] = Rng.between(rng, fx(-15), fx(15));
    const [y, next] = Rng.between(placed, fx(0.27), fx(0.37));
    const velocity = { x: Fixed.mul(x, fx(-0.002)), y };
    return {
      commands: [
        spawn(Rocket, {
          position: { x, y: Fixed.ZERO },
          velocity,
          hue: step % BigInt(HUES.length),
        }),
      ],
      rng: next,
    };
  },
});

const climb = behaviour('climb', {
  on: Rocket,
  reads: { rng: Read.rng, tier: Read.tier },
  writes: ['self', 'rng', 'spawn', 'despawn'],
  emits: [Burst],
  run: ({ id, self, rng, tier }) => {
    const { position, velocity, hue } = self;
    if (velocity.y > fx(0.05))
      return {
        self: { hue, position: Vec2.add(position, velocity), velocity: Vec2.add(velocity, FALL) },
      };
    const [stars, next] = Rng.times(rng, STARS_PER_BURST, (current, index) => {
      const [stepsLeft, after] = Rng.range(current, 25n, 50n);
      const outward = Vec2.scale(itemAt(SPOKES, index), Fixed.ratio(stepsLeft + 40n, 400n));
      return [
        spawn(Star, { position, velocity: Vec2.add(velocity, outward), hue, stepsLeft }),
        after,
      ];
    });
    return {
      commands: [despawn(id), ...stars, ...sparks(flat(position).position, tier)],
      rng: next,
      signals: [Burst.broadcast(null)],
    };
  },
});

const burn = behaviour('burn', {
  on: Star,
  writes: ['self', 'despawn'],
  run: ({ id, self: { position, velocity, hue, stepsLeft } }) =>
    stepsLeft === 0n
      ? { commands: [despawn(id)] }
      : {
          self: {
            position: Vec2.add(position, velocity),
            velocity: Vec2.scale(Vec2.add(velocity, FALL), DRAG),
            hue,
            stepsLeft: stepsLeft - 1n,
          },
        },
});

const count = behaviour('count', {
  on: Show,
  reads: { bursts: Read.inbox(Burst) },
  writes: ['self'],
  run: ({ self, bursts }) => ({ self: { bursts: self.bursts + BigInt(bursts.length) } }),
});

const drawFire = behaviour('draw-fire', {
  reads: { rockets: Read.view(Rocket), stars: Read.view(Star) },
  writes: ['draws'],
  run: ({ rockets, stars }) => ({
    draws: [...rockets.all(), ...stars.all()].flatMap(({ id, state }) => [
      Draw.trail(id, itemAt(HUES, state.hue)),
      Draw.disc(CENTRE, 0.09, 0xffffff, id),
    ]),
  }),
});

const SKYLINE = upTo(20n)
  .map(Number)
  .map((index) =>
    panel([index * 2 - 20, -2], [index * 2 - 18.2, 1 + ((index * 7) % 5) * 0.6], 0x222f47),
  );

export const game: Game = {
  things: [Show, Rocket, Star, Particle],
  pipeline: pipeline([
    stage('show', [launch, climb, burn, ageParticles, count]),
    stage('render', [scenery(SKYLINE), drawFire, drawParticles]),
    stage('ui', [hud('Fireworks')]),
    stage('audio', [toneOn(Burst, 95)]),
  ]),
  camera: flatCamera(0, 10.5, 22, NIGHT),
  readings: (read) => ({
    bursts: read(Read.one(Show)).bursts,
    stars: read(Read.view(Star)).count(),
  }),
};

export default gameScene(game, { steps: [90, 240, 360], layout: 'f64', seed: 8 });
