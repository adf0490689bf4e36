// Five weapons fire down five lanes on a fixed script. It stresses spatial queries, contacts, and every way of moving a body.
import {
  ageParticles,
  ball,
  behaviour,
  box,
  cm,
  Draw,
  drawParticles,
  fx,
  gameScene,
  Particle,
  pipeline,
  Read,
  singleton,
  stage,
  toPoint,
  Vec3,
  type Command,
  type Game,
  type Shape,
} from '../../engine/index.ts';
import { Contact, Debris, fracture, physics, Shatter } from '../../engine/physics/index.ts';
import { Blast, blastWave, Scorched } from '../common/blast.ts';
import { hud, outdoors, paving, scenery, toneOn, upTo } from '../common/presentation.ts';
import { drawMaterial, GROUND, Ground, Prop, prop } from '../common/props.ts';
import { place } from '../common/startup.ts';
import {
  burnFuses,
  Charge,
  drawOrdnance,
  Fire,
  flyRockets,
  LANES,
  launch,
  MUZZLE,
  pullIntoWells,
  Rocket,
  Shell,
  spendShells,
  Well,
  type Weapon,
} from './weapons.ts';

const SCRIPT: Readonly<Record<Weapon, readonly bigint[]>> = {
  autocannon: upTo(30n).map((round) => 5n + round * 8n),
  rocket: [30n, 130n],
  impulse: [110n],
  charge: [95n],
  well: [60n],
};
const WEAPONS = Object.keys(SCRIPT) as Weapon[];

const Log = singleton('log', { shots: 0n, blasts: 0n });

/** `wide` by `high` pieces, on centres that are `pitch` centimetres apart. */
function stack(
  weapon: Weapon,
  material: string,
  shape: Shape,
  [wide, high]: [bigint, bigint],
  pitch: [bigint, bigint],
): Command[] {
  return upTo(wide * high).map((index) => {
    const offset = cm(
      ((2n * (index % wide) - wide + 1n) * pitch[0]) / 2n,
      ((2n * (index / wide) + 1n) * pitch[1]) / 2n,
      0n,
    );
    return prop(material, { shape, position: Vec3.add(LANES[weapon], offset) });
  });
}

const TARGETS = [
  ...stack('autocannon', 'wood', box(cm(40n, 40n, 40n)), [3n, 3n], [88n, 80n]),
  ...stack('rocket', 'brick', box(cm(50n, 35n, 25n)), [4n, 4n], [106n, 70n]),
  ...stack('impulse', 'blue', box(cm(45n, 45n, 45n)), [2n, 5n], [98n, 90n]),
  ...stack('charge', 'concrete', box(cm(35n, 90n, 35n)), [2n, 2n], [160n, 180n]),
  ...stack('well', 'yellow', ball(fx(0.35)), [6n, 1n], [85n, 70n]),
];

const followScript = behaviour('follow-script', {
  on: Log,
  reads: { step: Read.step, fired: Read.inbox(Fire), blasts: Read.inbox(Blast) },
  writes: ['self'],
  emits: [Fire],
  run: ({ self, step, fired, blasts }) => ({
    self: { shots: self.shots + BigInt(fired.length), blasts: self.blasts + BigInt(blasts.length) },
    signals: WEAPONS.filter((weapon) => SCRIPT[weapon].includes(step)).map((weapon) =>
      Fire.broadcast({ weapon }),
    ),
  }),
});

const crumble = behaviour('crumble', {
  on: Prop,
  reads: { scorched: Read.inbox(Scorched) },
  emits: [Shatter],
  run: ({ id, self: { material }, scorched }) =>
    scorched.length > 0 && material !== 'yellow'
      ? { signals: [Shatter.to(id, { material, burst: fx(3) })] }
      : {},
});

const triggers = behaviour('triggers', {
  writes: ['draws'],
  emits: [Fire],
  run: () => ({
    draws: WEAPONS.map((weapon, index) =>
      Draw.button(95 + index * 160, 496, weapon, Fire.broadcast({ weapon })),
    ),
  }),
});

const RANGE = WEAPONS.flatMap((weapon) => {
  const [x, y, z] = toPoint(Vec3.add(LANES[weapon], MUZZLE));
  return [
    paving([x - 2.6, -9], [x + 2.6, 13], 0xc4b892),
    Draw.block([x, 0.45, z + 1], [0.6, 0.45, 0.6], 0x55663f),
    Draw.block([x, y, z + 0.8], [0.18, 0.18, 1], 0x474d57),
  ];
});

export const game: Game = {
  things: [Log, Ground, Prop, Shell, Rocket, Charge, Well, Debris, Particle],
  pipeline: pipeline([
    stage('startup', [place('targets', () => [GROUND, ...TARGETS])]),
    stage('script', [followScript]),
    stage('weapons', [launch, flyRockets, burnFuses, pullIntoWells, blastWave]),
    physics({ emits: [Contact], iterations: 2 }),
    stage('damage', [spendShells, crumble, ageParticles]),
    fracture(),
    stage('render', [
      scenery(RANGE),
      drawMaterial(Prop),
      drawMaterial(Debris),
      drawOrdnance,
      drawParticles,
    ]),
    stage('ui', [hud('Weapons range'), triggers]),
    stage('audio', [toneOn(Fire, 320), toneOn(Blast, 70)]),
  ]),
  camera: { ...outdoors([0, 19, 44], [0, 0.6, 2], 23), shadow: 0x8c8a68 },
  readings: (read) => ({
    ...read(Read.one(Log)),
    targetsWhole: read(Read.view(Prop)).count(),
    debris: read(Read.view(Debris)).count(),
  }),
};

export default gameScene(game, { steps: [60, 155, 240], layout: 'f64', seed: 2 });
