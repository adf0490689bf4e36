// A greedy snake chases food. It stresses the threaded rng, and spawns and despawns: every move is one of each.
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
  pipeline,
  Read,
  Rng,
  signal,
  singleton,
  spawn,
  stage,
  thing,
  v3,
  type Game,
  type Pose,
} from '../engine/index.ts';
import { hud, NIGHT, panel, scenery, toneOn } from './common/presentation.ts';

type Cell = { x: bigint; y: bigint };

const [WIDTH, HEIGHT] = [24n, 12n];
const STEPS_PER_MOVE = 3n;
const START = { x: 4n, y: 6n, length: 3n };

const onGrid = ({ x, y }: Cell): Pose => flat({ x: Fixed.fromInt(x), y: Fixed.fromInt(y) });
const TILE = box(v3(0.46, 0.46, 0.1));

const Head = singleton(
  'head',
  { ...START, eaten: 0n, crashes: 0n },
  { pose: onGrid, shape: () => TILE },
);
const Food = singleton('food', { x: 15n, y: 3n }, { pose: onGrid, shape: () => ball(fx(0.42)) });
const Segment = thing<Cell & { movesLeft: bigint }>('segment', { pose: onGrid, shape: () => TILE });

const Moved = signal<{ ate: boolean }>('moved');
const Crashed = signal('crashed');

const same = (a: Cell, b: Cell): boolean => a.x === b.x && a.y === b.y;
const gap = (a: bigint, b: bigint): bigint => (a > b ? a - b : b - a);
const walk = (a: Cell, b: Cell): bigint => gap(a.x, b.x) + gap(a.y, b.y);
const isInside = ({ x, y }: Cell): boolean => x >= 0n && x < WIDTH && y >= 0n && y < HEIGHT;

const slither = behaviour('slither', {
  on: Head,
  reads: { step: Read.step, food: Read.one(Food), segments: Read.view(Segment), rng: Read.rng },
  writes: ['self', 'rng', 'spawn'],
  emits: [Moved, Crashed],
  run: ({ self, step, food, segments, rng }) => {
    if (step % STEPS_PER_MOVE !== 0n) return {};
    const { x, y, length } = self;
    const body = segments.all();
    const open = [
      { x: x + 1n, y },
      { x: x - 1n, y },
      { x, y: y + 1n },
      { x, y: y - 1n },
    ].filter((cell) => isInside(cell) && !body.some(({ state }) => same(state, cell)));
    if (open.length === 0)
      return {
        self: { ...self, ...START, crashes: self.crashes + 1n },
        signals: [Crashed.broadcast(null)],
      };
    const best = open.filter((cell) =>
      open.every((other) => walk(cell, food) <= walk(other, food)),
    );
    const [cell, next] = Rng.pick(rng, best);
    const ate = same(cell, food);
    return {
      self: { ...self, ...cell, length: length + BigInt(ate), eaten: self.eaten + BigInt(ate) },
      rng: next,
      commands: [spawn(Segment, { x, y, movesLeft: length - 1n + BigInt(ate) })],
      signals: [Moved.broadcast({ ate })],
    };
  },
});

const shed = behaviour('shed', {
  on: Segment,
  reads: { moves: Read.inbox(Moved), crashes: Read.inbox(Crashed) },
  writes: ['self', 'despawn'],
  run: ({ id, self, moves: [move], crashes }) => {
    if (crashes.length > 0) return { commands: [despawn(id)] };
    if (!move || move.ate) return {};
    return self.movesLeft > 1n
      ? { self: { ...self, movesLeft: self.movesLeft - 1n } }
      : { commands: [despawn(id)] };
  },
});

const regrow = behaviour('regrow', {
  on: Food,
  reads: { moves: Read.inbox(Moved), rng: Read.rng },
  writes: ['self', 'rng'],
  run: ({ moves, rng }) => {
    if (!moves.some(({ ate }) => ate)) return {};
    const [x, afterX] = Rng.range(rng, 0n, WIDTH);
    const [y, next] = Rng.range(afterX, 0n, HEIGHT);
    return { self: { x, y }, rng: next };
  },
});

const drawSnake = behaviour('draw-snake', {
  reads: { heads: Read.view(Head), segments: Read.view(Segment), food: Read.view(Food) },
  writes: ['draws'],
  run: ({ heads, segments, food }) => ({
    draws: [
      ...segments.all().map(({ id }) => Draw.solid(id, 0x45c878)),
      ...heads.all().map(({ id }) => Draw.solid(id, 0xd5ff8a)),
      ...food.all().map(({ id }) => Draw.solid(id, 0xff5a4a)),
    ],
  }),
});

export const game: Game = {
  things: [Head, Food, Segment],
  pipeline: pipeline([
    stage('move', [slither, shed, regrow]),
    stage('render', [scenery([panel([-0.6, -0.6], [23.6, 11.6], 0x1c2b42)]), drawSnake]),
    stage('ui', [hud('Snake')]),
    stage('audio', [toneOn(Moved, 520), toneOn(Crashed, 90)]),
  ]),
  camera: flatCamera(11.5, 6.2, 14.8, NIGHT),
  readings: (read) => {
    const { length, eaten, crashes } = read(Read.one(Head));
    return { length, eaten, crashes };
  },
};

export default gameScene(game, { steps: [60, 600, 1200], layout: 'fixed', seed: 42 });
