// Traffic in a city district, in whole millimetres. Cars queue by asking what is ahead, so it stresses live spatial queries.
import {
  behaviour,
  box,
  Draw,
  Fixed,
  fx,
  gameScene,
  itemAt,
  pipeline,
  Quat,
  Read,
  Rng,
  signal,
  singleton,
  spawn,
  stage,
  thing,
  v3,
  Vec3,
  type Game,
} from '../engine/index.ts';
import { hud, outdoors, paving, scenery, toneOn, upTo } from './common/presentation.ts';
import { scatter } from './common/startup.ts';

/** `heading` counts right turns from +x. A car drives on the right of `road`, and has come `along` it; both wrap at the district's edge. */
type CarState = { heading: bigint; road: bigint; along: bigint; speed: bigint; paint: bigint };

const BLOCK_MM = 24_000n;
const SPAN_MM = 3n * BLOCK_MM;
const LANE_MM = 1500n;
/** From the start of a block, whose junction is at its middle. */
const STOP_LINE_MM = 5500n;
const TURN_MM = BLOCK_MM / 2n - LANE_MM;
const TOP_SPEED_MM = 200n;
const PHASE_STEPS = 170n;
const ALL_RED_STEPS = 70n;
const PAINTS = [0xe0504a, 0x4a8be0, 0xf2c53d, 0xf4f4f4, 0x3fae7a];
const FACING = upTo(4n).map((turns) =>
  Quat.fromAxisAngle(Vec3.Y, Fixed.mul(Fixed.PI, Fixed.ratio(-turns, 2n))),
);
const CAR = box(v3(1.7, 0.45, 0.8));

const Car = thing<CarState>('car', {
  pose: (car) => ({ position: pointAhead(car, 0n), rotation: FACING[Number(car.heading)] }),
  shape: () => CAR,
});
const Lights = singleton<{ green: bigint | null; turns: bigint }>('lights', {
  green: 0n,
  turns: 0n,
});

const Turned = signal('turned');

const wrap = (along: bigint): bigint => ((along % SPAN_MM) + SPAN_MM) % SPAN_MM;

function pointAhead({ heading, road, along }: CarState, distance: bigint): Vec3 {
  const [forward, right] = [wrap(along + distance) - SPAN_MM / 2n, road * BLOCK_MM + LANE_MM];
  const [x, z] = [
    [forward, right],
    [-right, forward],
    [-forward, -right],
    [right, -forward],
  ][Number(heading)] as [bigint, bigint];
  return { x: Fixed.ratio(x, 1000n), y: Fixed.HALF, z: Fixed.ratio(z, 1000n) };
}

/** The same spot, on the road to the right. */
function turnRight(car: CarState): CarState {
  const along = SPAN_MM / 2n + car.road * BLOCK_MM + LANE_MM;
  return { ...car, heading: (car.heading + 1n) % 4n, road: 1n - car.along / BLOCK_MM, along };
}

function nextSpeed(speed: bigint, blocked: boolean): bigint {
  if (blocked) return speed > 20n ? speed - 20n : 0n;
  return speed < TOP_SPEED_MM ? speed + 5n : speed;
}

const drive = behaviour('drive', {
  on: Car,
  reads: { lights: Read.one(Lights), space: Read.space, rng: Read.rng },
  writes: ['self', 'rng'],
  emits: [Turned],
  run: ({ self, lights, space, rng }) => {
    const inBlock = self.along % BLOCK_MM;
    const atRed =
      lights.green !== self.heading % 2n &&
      inBlock > STOP_LINE_MM &&
      inBlock < STOP_LINE_MM + 1500n;
    const speed = nextSpeed(
      self.speed,
      atRed || space.near(pointAhead(self, 3100n), fx(0.9), Car).length > 0,
    );
    const car = { ...self, speed, along: wrap(self.along + speed) };
    if (inBlock >= TURN_MM || inBlock + speed < TURN_MM) return { self: car };
    const [choice, next] = Rng.range(rng, 0n, 3n);
    const turned = turnRight(car);
    const turns = choice === 0n && space.near(pointAhead(turned, 3100n), fx(0.9), Car).length === 0;
    return turns
      ? { self: turned, rng: next, signals: [Turned.broadcast(null)] }
      : { self: car, rng: next };
  },
});

const switchLights = behaviour('switch-lights', {
  on: Lights,
  reads: { step: Read.step, turned: Read.inbox(Turned) },
  writes: ['self'],
  run: ({ self, step, turned }) => ({
    self: {
      green: step % PHASE_STEPS < PHASE_STEPS - ALL_RED_STEPS ? (step / PHASE_STEPS) % 2n : null,
      turns: self.turns + BigInt(turned.length),
    },
  }),
});

/** One car in each lane of each block. */
const park = scatter('park', (rng) =>
  Rng.times(rng, 36n, (current, index) => {
    const [offset, next] = Rng.range(current, -4000n, 4000n);
    const lane = { heading: index % 4n, road: ((index / 4n) % 3n) - 1n };
    return [
      spawn(Car, {
        ...lane,
        along: wrap((index / 12n) * BLOCK_MM + offset),
        speed: 0n,
        paint: index % BigInt(PAINTS.length),
      }),
      next,
    ];
  }),
);

const ROADS = [-24, 0, 24];
const JUNCTIONS = ROADS.flatMap((x) => ROADS.map((z) => ({ x, z })));
const PLOTS = [-36, -12, 12, 36];
const WALLS = [0xd9d4c9, 0xc98a6b, 0xa9bccd];
const TOWN = [
  ...ROADS.flatMap((at) => [
    paving([-38, at - 3], [38, at + 3], 0x585d66),
    paving([at - 3, -38], [at + 3, 38], 0x585d66),
  ]),
  ...ROADS.flatMap((at) => [
    paving([-38, at - 0.08], [38, at + 0.08], 0xd8d8c8),
    paving([at - 0.08, -38], [at + 0.08, 38], 0xd8d8c8),
  ]),
  ...PLOTS.flatMap((x, column) =>
    PLOTS.flatMap((z, row) =>
      [-3, 3].map((side) => {
        const half = 1.2 + ((column * 5 + row * 3 + side + 3) % 4) * 0.9;
        return Draw.block(
          [x + side, half, z],
          [2.4, half, 4.5],
          itemAt(WALLS, (column + row + side + 3) % WALLS.length),
        );
      }),
    ),
  ),
];

const drawTraffic = behaviour('draw-traffic', {
  reads: { cars: Read.view(Car), lights: Read.one(Lights) },
  writes: ['draws'],
  run: ({ cars, lights }) => {
    const lamp = (axis: bigint): number => (lights.green === axis ? 0x35f06a : 0xff3b30);
    return {
      draws: [
        ...cars.all().map(({ id, state }) => Draw.solid(id, itemAt(PAINTS, state.paint))),
        ...cars.all().map(({ id }) => Draw.block([-0.2, 0.7, 0], [0.8, 0.25, 0.7], 0x2c3644, id)),
        ...JUNCTIONS.flatMap(({ x, z }) => [
          Draw.disc([x - 4, 1, z + 3.6], 0.5, lamp(0n)),
          Draw.disc([x + 3.6, 1, z + 4], 0.5, lamp(1n)),
        ]),
      ],
    };
  },
});

export const game: Game = {
  things: [Lights, Car],
  pipeline: pipeline([
    stage('startup', [park]),
    stage('traffic', [drive, switchLights]),
    stage('render', [scenery(TOWN), drawTraffic]),
    stage('ui', [hud('City district')]),
    stage('audio', [toneOn(Turned, 660)]),
  ]),
  camera: outdoors([34, 105, 105], [0, 0, 3], 66),
  readings: (read) => ({
    moving: read(Read.view(Car))
      .all()
      .filter(({ state }) => state.speed > 0n).length,
    turns: read(Read.one(Lights)).turns,
  }),
};

export default gameScene(game, { steps: [60, 240, 420], layout: 'mm', seed: 6 });
