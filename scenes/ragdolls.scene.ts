// Ragdolls are thrown down a flight of stairs. It stresses ball joints, hinge limits, and joints made mid-run.
import {
  ball,
  behaviour,
  box,
  cm,
  Fixed,
  fx,
  gameScene,
  idAfter,
  pipeline,
  Read,
  Rng,
  singleton,
  stage,
  v3,
  Vec3,
  type Command,
  type Game,
  type Id,
  type Joint,
  type Shape,
} from '../engine/index.ts';
import { Impact, physics } from '../engine/physics/index.ts';
import { hud, outdoors, toneOn, upTo } from './common/presentation.ts';
import { drawMaterial, GROUND, Ground, Prop, prop } from './common/props.ts';
import { place } from './common/startup.ts';

/** `parent` counts from the torso, and positions are from between the feet. */
type Limb = {
  material?: string;
  shape: Shape;
  centre: Vec3;
  joint?: Omit<Joint, 'to'> & { parent: bigint };
};

const SHIRTS = ['red', 'blue', 'green', 'yellow', 'brick'];
const STEPS_BETWEEN_DOLLS = 40n;

const Tally = singleton('tally', { dolls: 0n, knocks: 0n });

const LIMBS: readonly Limb[] = [
  { shape: box(cm(12n, 30n, 20n)), centre: cm(0n, 122n, 0n) },
  {
    material: 'skin',
    shape: ball(fx(0.15)),
    centre: cm(0n, 170n, 0n),
    joint: { parent: 0n, ...bending(cm(0n, 154n, 0n), fx(-0.5), fx(0.5)) },
  },
  ...side(1n, 2n),
  ...side(-1n, 6n),
];

const STAIRS = upTo(9n).flatMap((stair) =>
  upTo(5n).map((tread) =>
    prop(stair % 2n === 0n ? 'concrete' : 'slab', {
      shape: box(cm(25n, (9n - stair) * 20n, 50n)),
      position: cm(stair * 50n - 400n, (9n - stair) * 20n, tread * 100n - 200n),
      anchored: true,
    }),
  ),
);

function bending(at: Vec3, least: Fixed, most: Fixed): Omit<Joint, 'to'> {
  return { at, axis: Vec3.Z, limits: [least, most] };
}

/** An arm and a leg. `first` is the upper arm's place among the limbs. */
function side(sign: bigint, first: bigint): Limb[] {
  const [arm, leg] = [box(cm(6n, 15n, 6n)), box(cm(8n, 21n, 8n))];
  const [shoulder, hip] = [
    (y: bigint) => cm(0n, y, sign * 29n),
    (y: bigint) => cm(0n, y, sign * 11n),
  ];
  return [
    { shape: arm, centre: shoulder(134n), joint: { parent: 0n, at: shoulder(149n) } },
    {
      material: 'skin',
      shape: arm,
      centre: shoulder(102n),
      joint: { parent: first, ...bending(shoulder(118n), fx(0), fx(2.3)) },
    },
    {
      material: 'iron',
      shape: leg,
      centre: hip(68n),
      joint: { parent: 0n, ...bending(hip(90n), fx(-0.4), fx(1.8)) },
    },
    {
      material: 'iron',
      shape: leg,
      centre: hip(23n),
      joint: { parent: first + 2n, ...bending(hip(45n), fx(-2.3), fx(0)) },
    },
  ];
}

function doll(torso: Id, shirt: string, feet: Vec3): Command[] {
  return LIMBS.map(({ material = shirt, shape, centre, joint }) =>
    prop(material, {
      shape,
      position: Vec3.add(feet, centre),
      // Faster at the top, so that it pitches forward.
      velocity: { ...Vec3.ZERO, x: Fixed.add(fx(1.2), Fixed.mul(centre.y, fx(1.3))) },
      impactsAbove: shape.type === 'ball' ? fx(2) : undefined,
      joints: joint && [
        { ...joint, to: idAfter(torso, joint.parent), at: Vec3.add(feet, joint.at) },
      ],
    }),
  );
}

const throwDolls = behaviour('throw-dolls', {
  on: Tally,
  reads: { step: Read.step, rng: Read.rng, torso: Read.nextId },
  writes: ['self', 'spawn', 'rng'],
  run: ({ self, step, rng, torso }) => {
    const shirt = SHIRTS[Number(self.dolls)];
    if (step % STEPS_BETWEEN_DOLLS !== 1n || shirt === undefined) return {};
    const [offset, next] = Rng.inBox(rng, v3(0, 0, 1.8));
    return {
      self: { ...self, dolls: self.dolls + 1n },
      commands: doll(torso, shirt, Vec3.add(v3(-4, 3.62, 0), offset)),
      rng: next,
    };
  },
});

/** Only heads report impacts, and each goes to both bodies. */
const countKnocks = behaviour('count-knocks', {
  on: Tally,
  reads: { impacts: Read.overheard(Impact) },
  writes: ['self'],
  run: ({ self, impacts }) => ({
    self: { ...self, knocks: self.knocks + BigInt(impacts.length / 2) },
  }),
});

export const game: Game = {
  things: [Tally, Ground, Prop],
  pipeline: pipeline([
    stage('startup', [place('stairs', () => [GROUND, ...STAIRS])]),
    stage('landing', [throwDolls]),
    physics({ emits: [Impact] }),
    stage('score', [countKnocks]),
    stage('render', [drawMaterial(Prop)]),
    stage('ui', [hud('Ragdolls')]),
    stage('audio', [toneOn(Impact, 180)]),
  ]),
  camera: outdoors([12, 8, 9], [-1.2, 2.5, 0], 7.5),
  readings: (read) => ({
    dolls: read(Read.one(Tally)).dolls,
    headKnocks: read(Read.one(Tally)).knocks,
  }),
};

export default gameScene(game, { steps: [60, 175, 240], layout: 'f32', seed: 11 });
