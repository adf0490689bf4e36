// A recorded game of breakout. One key held a step longer sends the ball somewhere else for good.
import {
  ball,
  behaviour,
  box,
  despawn,
  Draw,
  Fixed,
  flat,
  flatCamera,
  fx,
  gameScene,
  itemAt,
  pipeline,
  Read,
  Rng,
  signal,
  singleton,
  spawn,
  stage,
  thing,
  v2,
  v3,
  Vec2,
  type Game,
} from '../../engine/index.ts';
import { hud, NIGHT, panel, scenery, toneOn, upTo } from '../common/presentation.ts';
import { place } from '../common/startup.ts';

const { add, sub, mul, abs, neg } = Fixed;
const ROW_COLOURS = [0x6bc4ff, 0x45c878, 0xf2c53d, 0xff9a4a, 0xff6b6b];
const RADIUS = fx(0.3);
const SPEED = fx(0.3);
const [WALL, CEILING] = [fx(11.7), fx(15.7)];
const BRICK = box(v3(0.94, 0.36, 0.1));

const Bat = singleton(
  'bat',
  { position: v2(0, 1) },
  { pose: ({ position }) => flat(position), shape: () => box(v3(1.8, 0.25, 0.1)) },
);
/** A ball with no velocity rides on the bat. */
const Ball = singleton<{ position: Vec2; velocity: Vec2 | null; lost: bigint }>(
  'ball',
  { position: v2(0, 1.6), velocity: null, lost: 0n },
  {
    pose: ({ position }) => flat(position),
    shape: () => ball(RADIUS),
  },
);
const Brick = thing<{ position: Vec2; row: bigint }>('brick', {
  pose: ({ position }) => flat(position),
  shape: () => BRICK,
});

const Struck = signal('struck');

const slide = behaviour('slide', {
  on: Bat,
  reads: { input: Read.input },
  writes: ['self'],
  run: ({ self: { position }, input }) => {
    const move = mul(
      Fixed.fromInt(BigInt(input.includes('right')) - BigInt(input.includes('left'))),
      fx(0.32),
    );
    return {
      self: {
        position: { ...position, x: Fixed.clamp(add(position.x, move), fx(-10.2), fx(10.2)) },
      },
    };
  },
});

const launch = behaviour('launch', {
  on: Ball,
  reads: { input: Read.input, bat: Read.one(Bat), rng: Read.rng },
  writes: ['self', 'rng'],
  run: ({ self, input, bat, rng }) => {
    if (self.velocity) return {};
    if (!input.includes('launch'))
      return { self: { ...self, position: Vec2.add(bat.position, v2(0, 0.6)) } };
    const [angle, next] = Rng.between(rng, fx(1), fx(2.1));
    return { self: { ...self, velocity: Vec2.scale(Vec2.fromAngle(angle), SPEED) }, rng: next };
  },
});

const bounce = behaviour('bounce', {
  on: Ball,
  reads: { space: Read.space, bat: Read.one(Bat) },
  writes: ['self'],
  emits: [Struck],
  run: ({ self, space, bat }) => {
    if (!self.velocity) return {};
    const position = Vec2.add(self.position, self.velocity);
    if (position.y < 0n) return { self: { position, velocity: null, lost: self.lost + 1n } };
    const centre = flat(position).position;
    if (space.near(centre, RADIUS, Bat).length > 0) {
      return {
        self: {
          ...self,
          position,
          velocity: Vec2.scale(
            Vec2.normalize({ x: sub(position.x, bat.position.x), y: fx(1.6) }),
            SPEED,
          ),
        },
      };
    }
    const bricks = space.near(centre, RADIUS, Brick);
    const velocity = rebound(position, self.velocity, bricks.length > 0);
    return {
      self: { ...self, position, velocity },
      signals: bricks.map((id) => Struck.to(id, null)),
    };
  },
});

function rebound(position: Vec2, { x, y }: Vec2, offBrick: boolean): Vec2 {
  const offWall = abs(position.x) > WALL && x > 0n === position.x > 0n;
  return { x: offWall ? neg(x) : x, y: offBrick || (position.y > CEILING && y > 0n) ? neg(y) : y };
}

const crumble = behaviour('crumble', {
  on: Brick,
  reads: { hits: Read.inbox(Struck) },
  writes: ['despawn'],
  run: ({ id, hits }) => (hits.length > 0 ? { commands: [despawn(id)] } : {}),
});

const drawPlay = behaviour('draw-play', {
  reads: { bricks: Read.view(Brick), bats: Read.view(Bat), balls: Read.view(Ball) },
  writes: ['draws'],
  run: ({ bricks, bats, balls }) => ({
    draws: [
      ...bricks.all().map(({ id, state }) => Draw.solid(id, itemAt(ROW_COLOURS, state.row))),
      ...[...bats.all(), ...balls.all()].map(({ id }) => Draw.solid(id, 0xffffff)),
    ],
  }),
});

const WALL_OF_BRICKS = upTo(60n).map((index) =>
  spawn(Brick, {
    position: {
      x: Fixed.fromInt((index % 12n) * 2n - 11n),
      y: Fixed.ratio(100n + (index / 12n) * 9n, 10n),
    },
    row: index / 12n,
  }),
);

export const game: Game = {
  things: [Bat, Ball, Brick],
  pipeline: pipeline([
    stage('startup', [place('bricks', () => WALL_OF_BRICKS)]),
    stage('player', [slide, launch]),
    stage('play', [bounce, crumble]),
    stage('render', [scenery([panel([-12, 0], [12, 16], 0x1c2b42)]), drawPlay]),
    stage('ui', [hud('Breakout')]),
    stage('audio', [toneOn(Struck, 590)]),
  ]),
  camera: flatCamera(0, 9, 19, NIGHT),
  controls: { ArrowLeft: 'left', ArrowRight: 'right', Space: 'launch' },
  readings: (read) => ({
    bricks: read(Read.view(Brick)).count(),
    ballsLost: read(Read.one(Ball)).lost,
    ballAheadOfBat: Fixed.toFloat(
      sub(read(Read.one(Ball)).position.x, read(Read.one(Bat)).position.x),
    ),
  }),
};

export default gameScene(game, {
  steps: [60, 450, 900],
  layout: 'fixed',
  seed: 12,
  replay: './breakout.jsonl',
});
