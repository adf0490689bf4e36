// Meteors strike a block of towers, and the rubble is cleared. It stresses bodies that come and go inside the solver.
import {
  ball,
  behaviour,
  despawn,
  Draw,
  Fixed,
  fx,
  gameScene,
  pipeline,
  Read,
  Rng,
  spawn,
  stage,
  thing,
  v3,
  Vec3,
  type Game,
} from '../engine/index.ts';
import { Contact, Debris } from '../engine/physics/index.ts';
import { Blast } from './common/blast.ts';
import { building, memberCount, type Plan } from './common/building.ts';
import { CENTRE, hud, outdoors, paving, scenery, toneOn } from './common/presentation.ts';
import { GROUND } from './common/props.ts';
import { place } from './common/startup.ts';
import {
  demolition,
  drawStructure,
  STRUCTURE_THINGS,
  structureReadings,
} from './common/structure.ts';

const TOWERS: readonly Plan[] = [
  { corner: v3(-20, 0, -16), baysWide: 2n, baysDeep: 1n, floors: 5n, cladding: 'bronze' },
  { corner: v3(-2, 0, -16), baysWide: 1n, baysDeep: 1n, floors: 8n, cladding: 'glass' },
  { corner: v3(12, 0, -16), baysWide: 2n, baysDeep: 1n, floors: 6n, cladding: 'green' },
  { corner: v3(-18, 0, 2), baysWide: 1n, baysDeep: 1n, floors: 4n, cladding: 'glass' },
  { corner: v3(-4, 0, 2), baysWide: 2n, baysDeep: 1n, floors: 2n, cladding: 'brick' },
  { corner: v3(14, 0, 2), baysWide: 1n, baysDeep: 1n, floors: 3n, cladding: 'bronze' },
];
const MEMBERS = TOWERS.reduce((sum, plan) => sum + memberCount(plan), 0);
const STEPS_BETWEEN_METEORS = 36n;
const DEBRIS_LASTS_STEPS = 70n;
const APPROACH = v3(-14, 22, 10);

const Meteor = thing<null>('meteor');

const dropMeteors = behaviour('drop-meteors', {
  reads: { step: Read.step, rng: Read.rng },
  writes: ['spawn', 'rng'],
  run: ({ step, rng }) => {
    if (step % STEPS_BETWEEN_METEORS !== 1n) return {};
    const [{ corner, floors }, chosen] = Rng.pick(rng, TOWERS);
    const [miss, next] = Rng.inBox(chosen, v3(1, 1, 1));
    const aim = Vec3.add(Vec3.add(corner, miss), {
      x: fx(1),
      y: Fixed.fromInt(floors * 3n - 1n),
      z: fx(4),
    });
    const body = {
      shape: ball(fx(0.9)),
      position: Vec3.add(aim, APPROACH),
      velocity: Vec3.scale(APPROACH, fx(-1.5)),
      contacts: true,
    };
    return { commands: [spawn(Meteor, null, body)], rng: next };
  },
});

const strike = behaviour('strike', {
  on: Meteor,
  reads: { contacts: Read.inbox(Contact), space: Read.space },
  writes: ['despawn'],
  emits: [Blast],
  run: ({ id, contacts, space }) =>
    contacts.length === 0
      ? {}
      : {
          commands: [despawn(id)],
          signals: [
            Blast.broadcast({ at: space.pose(id).position, radius: fx(4.5), speed: fx(8) }),
          ],
        },
});

const clearRubble = behaviour('clear-rubble', {
  on: Debris,
  reads: { step: Read.step },
  writes: ['despawn'],
  run: ({ id, self, step }) =>
    step - self.born > DEBRIS_LASTS_STEPS ? { commands: [despawn(id)] } : {},
});

const drawMeteors = behaviour('draw-meteors', {
  on: Meteor,
  writes: ['draws'],
  run: ({ id }) => ({ draws: [Draw.trail(id, 0xffb347), Draw.disc(CENTRE, 0.9, 0xff6a2b, id)] }),
});

const STREETS = [
  paving([-60, -9], [60, -2], 0x70757c),
  paving([-10, -60], [-5, 30], 0x70757c),
  paving([5, -60], [10, 30], 0x70757c),
];

export const game: Game = {
  things: [...STRUCTURE_THINGS, Meteor],
  pipeline: pipeline([
    stage('startup', [
      place('ground', () => [GROUND]),
      ...TOWERS.map((plan, index) => place(`tower-${index}`, (id) => building(plan, id))),
    ]),
    stage('sky', [dropMeteors]),
    demolition([Contact]),
    stage('aftermath', [strike, clearRubble]),
    stage('render', [scenery(STREETS), drawStructure, drawMeteors]),
    stage('ui', [hud('Downtown')]),
    stage('audio', [toneOn(Blast, 60)]),
  ]),
  camera: { ...outdoors([22, 26, 66], [0, 11, -4], 42), ground: 0xb2b0a6, shadow: 0x8d8c86 },
  readings: structureReadings(MEMBERS),
};

export default gameScene(game, { steps: [60, 120, 170], layout: 'f32', seed: 3 });
