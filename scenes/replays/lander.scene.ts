// A recorded flight between moon pads. Each landing saves the game and a crash restores it, so I/O commands are in the hash.
import {
  ageParticles,
  behaviour,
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
  restore,
  Restored,
  save,
  Saved,
  signal,
  singleton,
  spawn,
  stage,
  STEPS_PER_SECOND,
  toPoint,
  v2,
  Vec2,
  type Game,
  type Point,
  type Result,
} from '../../engine/index.ts';
import { hud, NIGHT, panel, scenery, toneOn } from '../common/presentation.ts';

/** `velocity` is in metres a step, and `tilt` in radians to the left. */
type LanderState = {
  position: Vec2;
  velocity: Vec2;
  tilt: Fixed;
  fuel: bigint;
  landings: bigint;
  notice: string;
};

const { add, sub, mul, abs, toFloat } = Fixed;
const PADS = [fx(-2), fx(10), fx(-12)];
const PAD_HALF_WIDTH = fx(2);
const LEGS = fx(0.8);
const FALL = v2(0, -0.001);
const THRUST = fx(0.0026);
const SOFT_LANDING = fx(0.06);
const SLOT = 'pad';

const Lander = singleton<LanderState>(
  'lander',
  {
    position: v2(-10, 9),
    velocity: v2(0.04, 0),
    tilt: Fixed.ZERO,
    fuel: 900n,
    landings: 0n,
    notice: '',
  },
  { pose: ({ position, tilt }) => flat(position, tilt) },
);

const Burned = signal('burned');

const nextPad = ({ landings }: LanderState): Fixed => itemAt(PADS, Number(landings) % PADS.length);

const fly = behaviour('fly', {
  on: Lander,
  reads: { input: Read.input },
  writes: ['self', 'spawn'],
  emits: [Burned],
  run: ({ self, input }) => {
    const tilt = add(
      self.tilt,
      mul(
        Fixed.fromInt(BigInt(input.includes('left')) - BigInt(input.includes('right'))),
        fx(0.03),
      ),
    );
    const coasting = {
      ...self,
      tilt,
      position: Vec2.add(self.position, self.velocity),
      velocity: Vec2.add(self.velocity, FALL),
    };
    if (!input.includes('thrust') || self.fuel === 0n) return { self: coasting };
    const up = Vec2.fromAngle(add(tilt, mul(Fixed.PI, Fixed.HALF)));
    const nozzle = Vec2.sub(self.position, Vec2.scale(up, LEGS));
    const exhaust = {
      position: flat(nozzle).position,
      velocity: flat(Vec2.scale(up, fx(-0.1))).position,
    };
    return {
      self: {
        ...coasting,
        velocity: Vec2.add(coasting.velocity, Vec2.scale(up, THRUST)),
        fuel: self.fuel - 1n,
      },
      commands: [spawn(Particle, { ...exhaust, stepsLeft: 14n })],
      signals: [Burned.broadcast(null)],
    };
  },
});

const touchDown = behaviour('touch-down', {
  on: Lander,
  writes: ['self', 'save', 'restore'],
  run: ({ self }): Result<LanderState> => {
    if (self.position.y >= LEGS) return {};
    if (Vec2.length(self.velocity) > SOFT_LANDING) return { commands: [restore(SLOT)] };
    const resting = {
      ...self,
      position: { x: self.position.x, y: LEGS },
      velocity: Vec2.ZERO,
      tilt: Fixed.ZERO,
    };
    if (abs(sub(self.position.x, nextPad(self))) > PAD_HALF_WIDTH) return { self: resting };
    return {
      self: { ...resting, landings: self.landings + 1n, fuel: Lander.initial.fuel },
      commands: [save(SLOT)],
    };
  },
});

const report = behaviour('report', {
  on: Lander,
  reads: { saves: Read.inbox(Saved), restores: Read.inbox(Restored) },
  writes: ['self'],
  run: ({ self, saves, restores: [crash] }) => {
    if (crash)
      return {
        self: { ...(crash.found ? self : Lander.initial), notice: 'Crashed, and restored' },
      };
    return saves.length > 0 ? { self: { ...self, notice: 'Landed, and saved' } } : {};
  },
});

const HULL: Point[] = [
  [-0.6, -0.35, 0],
  [0.6, -0.35, 0],
  [0.6, 0.25, 0],
  [0.3, 0.7, 0],
  [-0.3, 0.7, 0],
  [-0.6, 0.25, 0],
];

const drawLander = behaviour('draw-lander', {
  on: Lander,
  writes: ['draws'],
  run: ({ id, self }) => ({
    draws: [
      ...PADS.map((pad) =>
        panel(
          [toFloat(pad) - 2, -0.3],
          [toFloat(pad) + 2, 0],
          pad === nextPad(self) ? 0x45c878 : 0xb0b6c0,
        ),
      ),
      Draw.line(
        [
          [-0.9, -0.8, 0],
          [-0.4, -0.2, 0],
          [0.4, -0.2, 0],
          [0.9, -0.8, 0],
        ],
        0xf2c53d,
        3,
        id,
      ),
      Draw.polygon(HULL, 0xe8ecf2, id),
      Draw.disc([0, 0.2, 0.1], 0.22, 0x4a8be0, id),
      Draw.text(16, 76, self.notice, 14),
    ],
  }),
});

const RIDGE = [2, 4, 3, 5.5, 2.5, 1.5, 3.5, 6, 4, 2, 3, 1.5, 4].map((y, index): Point => [
  index * 3 - 18,
  y,
  0,
]);
const EARTH = Draw.disc([12, 13, -1], 1.1, 0x4a8be0);
const MOON = [
  Draw.backdrop([[-18, 0, 0], ...RIDGE, [18, 0, 0]], 0x242f44),
  panel([-18, -3], [18, 0], 0x5a6272),
  EARTH,
];

export const game: Game = {
  things: [Lander, Particle],
  pipeline: pipeline([
    stage('flight', [report, fly, touchDown, ageParticles]),
    stage('render', [scenery(MOON), drawLander, drawParticles]),
    stage('ui', [hud('Lander')]),
    stage('audio', [toneOn(Burned, 80), toneOn(Saved, 780)]),
  ]),
  camera: flatCamera(0, 7.5, 19, NIGHT),
  controls: { ArrowLeft: 'left', ArrowRight: 'right', ArrowUp: 'thrust' },
  readings: (read) => {
    const lander = read(Read.one(Lander));
    const [drift, climb] = toPoint(Vec2.scale(lander.velocity, Fixed.fromInt(STEPS_PER_SECOND)));
    const [toPad, height] = toPoint({
      x: sub(nextPad(lander), lander.position.x),
      y: sub(lander.position.y, LEGS),
    });
    return {
      landings: lander.landings,
      fuel: lander.fuel,
      toPad,
      height,
      drift,
      climb,
      tilt: toFloat(lander.tilt),
    };
  },
};

export default gameScene(game, {
  steps: [120, 600, 1200],
  layout: 'fixed',
  replay: './lander.jsonl',
});
