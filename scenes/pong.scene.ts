// Two imperfect paddles play each other. A point is scored, tallied and served again within one step, through signals.
import {
  ball,
  behaviour,
  box,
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
  v2,
  v3,
  Vec2,
  type Game,
} from '../engine/index.ts';
import { hud, NIGHT, panel, scenery, toneOn, upTo } from './common/presentation.ts';
import { place } from './common/startup.ts';

type Side = 'left' | 'right';

const { add, sub, mul, abs, neg, clamp } = Fixed;
const WALL = fx(7.6);
const GOAL = fx(16);
const PADDLE_SPEED = fx(0.13);
const PADDLE_REACH = fx(6.5);
const SPEED_UP = fx(-1.08);
const SLICE = fx(0.16);

const Ball = singleton(
  'ball',
  { position: Vec2.ZERO, velocity: v2(0.3, 0.11) },
  {
    pose: ({ position }) => flat(position),
    shape: () => ball(fx(0.4)),
  },
);
const Paddle = thing<{ position: Vec2 }>('paddle', {
  pose: ({ position }) => flat(position),
  shape: () => box(v3(0.3, 1.5, 0.3)),
});
const Score = singleton('score', { left: 0n, right: 0n, returns: 0n });

const Returned = signal('returned');
const Scored = signal<{ by: Side }>('scored');
const Serve = signal<{ toward: Side }>('serve');

const track = behaviour('track', {
  on: Paddle,
  reads: { target: Read.one(Ball) },
  writes: ['self'],
  run: ({ self: { position }, target }) => {
    const coming = target.velocity.x > 0n === position.x > 0n;
    const move = clamp(
      sub(coming ? target.position.y : Fixed.ZERO, position.y),
      neg(PADDLE_SPEED),
      PADDLE_SPEED,
    );
    return {
      self: {
        position: {
          x: position.x,
          y: clamp(add(position.y, move), neg(PADDLE_REACH), PADDLE_REACH),
        },
      },
    };
  },
});

const fly = behaviour('fly', {
  on: Ball,
  reads: { space: Read.space },
  writes: ['self'],
  emits: [Returned],
  run: ({ self: { position: from, velocity }, space }) => {
    const position = Vec2.add(from, velocity);
    const [paddle] = space.near(flat(position).position, fx(0.4), Paddle);
    if (paddle !== undefined && velocity.x > 0n === position.x > 0n) {
      const y = add(velocity.y, mul(sub(position.y, space.pose(paddle).position.y), SLICE));
      return {
        self: { position, velocity: { x: mul(velocity.x, SPEED_UP), y } },
        signals: [Returned.broadcast(null)],
      };
    }
    const bounces = abs(position.y) > WALL && velocity.y > 0n === position.y > 0n;
    return {
      self: { position, velocity: bounces ? { x: velocity.x, y: neg(velocity.y) } : velocity },
    };
  },
});

const score = behaviour('score', {
  on: Ball,
  emits: [Scored],
  run: ({ self: { position } }) =>
    abs(position.x) > GOAL
      ? { signals: [Scored.broadcast({ by: position.x > 0n ? 'left' : 'right' })] }
      : {},
});

const tally = behaviour('tally', {
  on: Score,
  reads: { points: Read.inbox(Scored), returns: Read.inbox(Returned) },
  writes: ['self'],
  emits: [Serve],
  run: ({ self, points: [point], returns }) =>
    point
      ? {
          self: { ...self, [point.by]: self[point.by] + 1n },
          signals: [Serve.broadcast({ toward: point.by })],
        }
      : { self: { ...self, returns: self.returns + BigInt(returns.length) } },
});

const serve = behaviour('serve', {
  on: Ball,
  reads: { serves: Read.inbox(Serve), rng: Read.rng },
  writes: ['self', 'rng'],
  run: ({ serves: [request], rng }) => {
    if (!request) return {};
    const [y, next] = Rng.between(rng, fx(-0.15), fx(0.15));
    return {
      self: {
        position: Vec2.ZERO,
        velocity: { x: request.toward === 'left' ? fx(-0.3) : fx(0.3), y },
      },
      rng: next,
    };
  },
});

const drawPlay = behaviour('draw-play', {
  reads: { balls: Read.view(Ball), paddles: Read.view(Paddle), points: Read.one(Score) },
  writes: ['draws'],
  run: ({ balls, paddles, points }) => ({
    draws: [
      ...balls.all().map(({ id }) => Draw.solid(id, 0xffffff)),
      ...paddles
        .all()
        .map(({ id, state }) => Draw.solid(id, state.position.x < 0n ? 0xff7a6b : 0x6bc4ff)),
      Draw.text(400, 150, String(points.left), 56),
      Draw.text(530, 150, String(points.right), 56),
    ],
  }),
});

const COURT = [
  panel([-16, -8], [16, 8], 0x1c2b42),
  ...upTo(16n)
    .map(Number)
    .map((y) => panel([-0.08, y - 7.8], [0.08, y - 7.2], 0x52668a)),
];

export const game: Game = {
  things: [Ball, Score, Paddle],
  pipeline: pipeline([
    stage('startup', [
      place('paddles', () => [
        spawn(Paddle, { position: v2(-14.5, 0) }),
        spawn(Paddle, { position: v2(14.5, 0) }),
      ]),
    ]),
    stage('play', [track, fly]),
    stage('rules', [score, tally, serve]),
    stage('render', [scenery(COURT), drawPlay]),
    stage('ui', [hud('Pong')]),
    stage('audio', [toneOn(Returned, 440), toneOn(Scored, 220)]),
  ]),
  camera: flatCamera(0, 0.9, 19.5, NIGHT),
  readings: (read) => read(Read.one(Score)),
};

export default gameScene(game, { steps: [60, 600, 1800], layout: 'fixed', seed: 42 });
