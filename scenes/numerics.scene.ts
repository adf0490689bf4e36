// Fixed at its edges: growth that saturates, a divisor that passes through zero, trigonometry of huge angles, and slerp.
import {
  behaviour,
  box,
  cm,
  Draw,
  Fixed,
  flat,
  flatCamera,
  fx,
  gameScene,
  pipeline,
  Quat,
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
  Vec3,
  type Game,
} from '../engine/index.ts';
import { CENTRE, hud, NIGHT, panel, scenery, toneOn, upTo } from './common/presentation.ts';
import { place } from './common/startup.ts';

const { add, mul, div, sin, cos, MAX, MIN, ONE } = Fixed;
const SLERP_STEPS = 45n;
const GAUGE_HALF_HEIGHT = fx(3.5);

/** Its position is its value, so both rails are in the hash. */
const Runaway = singleton(
  'runaway',
  { value: ONE, saturations: 0n },
  { pose: ({ value }) => flat({ x: value, y: Fixed.neg(value) }) },
);
const Quotient = singleton(
  'quotient',
  { value: ONE, remainder: ONE, zeroDivisors: 0n },
  {
    pose: ({ value, remainder }) => flat({ x: value, y: remainder }),
  },
);
const Bead = thing<{ phase: Fixed; position: Vec2; heading: Fixed }>('bead', {
  pose: ({ position, heading }) => flat(position, heading),
});
const Tumbler = thing<{ position: Vec3; from: Quat; to: Quat; rotation: Quat }>('tumbler', {
  pose: ({ position, rotation }) => ({ position, rotation }),
  shape: () => box(v3(0.9, 0.6, 0.35)),
});

const Saturated = signal('saturated');

/** Grows by a half each step until it hits a rail, and starts again toward the other. */
const grow = behaviour('grow', {
  on: Runaway,
  writes: ['self'],
  emits: [Saturated],
  run: ({ self: { value, saturations } }) =>
    value === MAX || value === MIN
      ? {
          self: { value: value === MAX ? fx(-1.1) : fx(1.3), saturations: saturations + 1n },
          signals: [Saturated.broadcast(null)],
        }
      : { self: { value: mul(value, fx(1.5)), saturations } },
});

const divide = behaviour('divide', {
  on: Quotient,
  reads: { step: Read.step },
  writes: ['self'],
  run: ({ self, step }) => {
    const divisor = Fixed.ratio((step % 61n) - 30n, 7n);
    const dividend = Fixed.fromInt(((step / 61n) % 3n) - 1n);
    const zeroDivisors =
      self.zeroDivisors + BigInt(Fixed.checkedDiv(dividend, divisor) === undefined);
    return {
      self: {
        value: div(dividend, divisor),
        remainder: Fixed.rem(fx(-7.3), divisor),
        zeroDivisors,
      },
    };
  },
});

/** A Lissajous figure. Each bead's phase starts some hundred million turns out, to try the range reduction. */
const orbit = behaviour('orbit', {
  on: Bead,
  writes: ['self'],
  run: ({ self }) => {
    const phase = add(self.phase, fx(0.01));
    const position = Vec2.mul(
      { x: sin(add(phase, phase)), y: cos(mul(phase, fx(3))) },
      v2(4.5, 3.5),
    );
    const { x, y } = Vec2.sub(position, self.position);
    return { self: { phase, position, heading: Fixed.atan2(y, x) } };
  },
});

const tumble = behaviour('tumble', {
  on: Tumbler,
  reads: { step: Read.step, rng: Read.rng },
  writes: ['self', 'rng'],
  run: ({ self, step, rng }) => {
    const progress = step % SLERP_STEPS;
    if (progress > 0n)
      return {
        self: {
          ...self,
          rotation: Quat.slerp(self.from, self.to, Fixed.ratio(progress, SLERP_STEPS)),
        },
      };
    const [axis, next] = Rng.inBox(rng, v3(1, 1, 1));
    const turn = Quat.fromAxisAngle(
      Vec3.normalize(axis),
      add(Fixed.tan(axis.x), Fixed.acos(axis.y)),
    );
    return {
      self: { ...self, rotation: self.to, from: self.to, to: Quat.mul(turn, self.to) },
      rng: next,
    };
  },
});

const FIRST_TURN = {
  from: Quat.IDENTITY,
  to: Quat.fromAxisAngle(Vec3.X, ONE),
  rotation: Quat.IDENTITY,
};
const EXHIBITS = [
  ...upTo(14n).map((index) =>
    spawn(Bead, {
      phase: add(fx(600000000), Fixed.ratio(index * 449n, 1000n)),
      position: Vec2.ZERO,
      heading: ONE,
    }),
  ),
  ...upTo(3n).map((index) =>
    spawn(Tumbler, { ...FIRST_TURN, position: cm(820n, index * 260n - 260n, 0n) }),
  ),
];

const CURVE = upTo(158n).map((index) => {
  const phase = Fixed.ratio(index, 25n);
  return toPoint({
    x: mul(sin(add(phase, phase)), fx(4.5)),
    y: mul(cos(mul(phase, fx(3))), fx(3.5)),
    z: fx(-1),
  });
});

/** A bar from zero, which reaches the gauge's end at a rail. */
function gauge(x: number, value: Fixed, colour: number): Draw {
  const bits = Fixed.ratio(BigInt(Fixed.abs(value).toString(2).length), 63n);
  const height = Fixed.toFloat(mul(bits, GAUGE_HALF_HEIGHT));
  return panel([x - 0.5, 0], [x + 0.5, value < 0n ? -height : height], colour);
}

const drawExhibits = behaviour('draw-exhibits', {
  reads: {
    beads: Read.view(Bead),
    tumblers: Read.view(Tumbler),
    runaway: Read.one(Runaway),
    quotient: Read.one(Quotient),
  },
  writes: ['draws'],
  run: ({ beads, tumblers, runaway, quotient }) => ({
    draws: [
      gauge(-9.2, runaway.value, 0xff7a6b),
      gauge(-6.8, quotient.value, 0xf2c53d),
      ...beads.all().map(({ id }) => Draw.block(CENTRE, [0.28, 0.11, 0.1], 0x6bc4ff, id)),
      ...tumblers.all().map(({ id }) => Draw.solid(id, 0x45c878)),
    ],
  }),
});

const BOARD = [
  panel([-9.7, -3.5], [-8.7, 3.5], 0x1c2b42),
  panel([-7.3, -3.5], [-6.3, 3.5], 0x1c2b42),
  Draw.line(CURVE, 0x34486b, 2),
  ...Object.entries({ saturation: 40, division: 158, trigonometry: 432, slerp: 830 }).map(
    ([label, x]) => Draw.text(x, 505, label, 15),
  ),
];

export const game: Game = {
  things: [Runaway, Quotient, Bead, Tumbler],
  pipeline: pipeline([
    stage('startup', [place('exhibits', () => EXHIBITS)]),
    stage('arithmetic', [grow, divide]),
    stage('angles', [orbit, tumble]),
    stage('render', [scenery(BOARD), drawExhibits]),
    stage('ui', [hud('Numerics')]),
    stage('audio', [toneOn(Saturated, 880)]),
  ]),
  camera: flatCamera(0, 0, 12.2, NIGHT),
  readings: (read) => ({
    saturations: read(Read.one(Runaway)).saturations,
    zeroDivisors: read(Read.one(Quotient)).zeroDivisors,
  }),
};

// Step 30 divides -1 by zero, and step 53 is the first on a rail.
export default gameScene(game, { steps: [30, 53, 200], layout: 'fixed', seed: 9 });
