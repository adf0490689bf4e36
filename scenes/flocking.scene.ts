// Boids flee a hawk. It stresses the fold: each bird steers by neighbours, some of whom have already moved in this step.
import {
  behaviour,
  Draw,
  Fixed,
  flat,
  flatCamera,
  fx,
  gameScene,
  pipeline,
  Read,
  Rng,
  signal,
  singleton,
  spawn,
  stage,
  thing,
  toPoint,
  v2,
  v3,
  Vec2,
  type Game,
  type Id,
} from '../engine/index.ts';
import { hud, toneOn } from './common/presentation.ts';
import { scatter } from './common/startup.ts';

/** `velocity` is in metres a step. */
type Flier = { position: Vec2; velocity: Vec2 };

const BIRDS = 40n;
const SKY = v2(13, 6);
const SIGHT = fx(2);
const FEAR = fx(3);
const SPEED = fx(0.11);
const CROWDED_SQUARED = fx(0.8);
const WEIGHTS = {
  cohesion: fx(0.003),
  alignment: fx(0.12),
  separation: fx(0.02),
  fear: fx(0.01),
  home: fx(0.006),
  chase: fx(0.003),
};

const Bird = thing<Flier>('bird', { pose: ({ position }) => flat(position) });
const Hawk = singleton<Flier>(
  'hawk',
  { position: v2(-12, 5), velocity: v2(0.08, 0) },
  { pose: ({ position }) => flat(position) },
);

const Startled = signal<{ by: Vec2 }>('startled');

const total = (vectors: readonly Vec2[]): Vec2 => vectors.reduce(Vec2.add, Vec2.ZERO);
const mean = (vectors: readonly Vec2[]): Vec2 =>
  Vec2.scale(total(vectors), Fixed.ratio(1n, BigInt(vectors.length)));

function steer({ position, velocity }: Flier, forces: readonly Vec2[], speed: Fixed): Flier {
  const within = {
    x: Fixed.clamp(position.x, Fixed.neg(SKY.x), SKY.x),
    y: Fixed.clamp(position.y, Fixed.neg(SKY.y), SKY.y),
  };
  const homeward = Vec2.scale(Vec2.sub(within, position), WEIGHTS.home);
  const heading = Vec2.scale(Vec2.normalize(total([velocity, homeward, ...forces])), speed);
  return { position: Vec2.add(position, heading), velocity: heading };
}

const hunt = behaviour('hunt', {
  on: Hawk,
  reads: { birds: Read.view(Bird), space: Read.space },
  writes: ['self'],
  emits: [Startled],
  run: ({ self, birds, space }) => {
    const toFlock = Vec2.normalize(
      Vec2.sub(mean(birds.all().map(({ state }) => state.position)), self.position),
    );
    return {
      self: steer(self, [Vec2.scale(toFlock, WEIGHTS.chase)], fx(0.08)),
      signals: space
        .near(flat(self.position).position, FEAR, Bird)
        .map((id) => Startled.to(id, { by: self.position })),
    };
  },
});

const flock = behaviour('flock', {
  on: Bird,
  reads: { birds: Read.view(Bird), space: Read.space, scares: Read.inbox(Startled) },
  writes: ['self'],
  run: ({ self, birds, space, scares }) => {
    // A bird finds itself too, so the means are never of nothing.
    const near = space
      .near(flat(self.position).position, SIGHT, Bird)
      .map((id) => birds.get(id))
      .filter((bird) => bird !== undefined);
    const offsets = near.map(({ position }) => Vec2.sub(position, self.position));
    const forces = [
      Vec2.scale(mean(offsets), WEIGHTS.cohesion),
      Vec2.scale(mean(near.map(({ velocity }) => velocity)), WEIGHTS.alignment),
      Vec2.scale(
        total(offsets.filter((offset) => Vec2.dot(offset, offset) < CROWDED_SQUARED)),
        Fixed.neg(WEIGHTS.separation),
      ),
      ...scares.map(({ by }) => Vec2.scale(Vec2.sub(self.position, by), WEIGHTS.fear)),
    ];
    return { self: steer(self, forces, SPEED) };
  },
});

const hatch = scatter('hatch', (rng) =>
  Rng.times(rng, BIRDS, (current) => {
    const [{ x, y }, placed] = Rng.inBox(current, v3(12, 6, 0));
    const [angle, next] = Rng.between(placed, Fixed.ZERO, Fixed.TAU);
    return [
      spawn(Bird, { position: { x, y }, velocity: Vec2.scale(Vec2.fromAngle(angle), SPEED) }),
      next,
    ];
  }),
);

function dart({ id, state }: { id: Id; state: Flier }, size: number, colour: number): Draw {
  const [x, y] = toPoint(state.velocity).map((value) => value * size) as [number, number];
  return Draw.polygon(
    [
      [x, y, 0],
      [-x - y * 0.8, x * 0.8 - y, 0],
      [-x / 2, -y / 2, 0],
      [y * 0.8 - x, -y - x * 0.8, 0],
    ],
    colour,
    id,
  );
}

const drawFliers = behaviour('draw-fliers', {
  reads: { birds: Read.view(Bird), hawks: Read.view(Hawk) },
  writes: ['draws'],
  run: ({ birds, hawks }) => ({
    draws: [
      ...birds.all().flatMap((bird) => [Draw.trail(bird.id, 0x7fa9cc), dart(bird, 2.8, 0x16233a)]),
      ...hawks.all().map((hawk) => dart(hawk, 8, 0xb5361f)),
    ],
  }),
});

export const game: Game = {
  things: [Hawk, Bird],
  pipeline: pipeline([
    stage('startup', [hatch]),
    stage('fly', [hunt, flock]),
    stage('render', [drawFliers]),
    stage('ui', [hud('Flocking')]),
    stage('audio', [toneOn(Startled, 1200)]),
  ]),
  camera: flatCamera(0, 0.5, 19, 0x98c1e3),
  // 0 when the birds fly every which way, and 1 when they fly as one.
  readings: (read) => ({
    alignment: Fixed.toFloat(
      Fixed.div(
        Vec2.length(
          mean(
            read(Read.view(Bird))
              .all()
              .map(({ state }) => state.velocity),
          ),
        ),
        SPEED,
      ),
    ),
  }),
};

export default gameScene(game, { steps: [30, 150, 240], layout: 'fixed', seed: 4 });
