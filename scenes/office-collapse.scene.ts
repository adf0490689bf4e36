// Charges cut the front columns of a ten-storey office. It stresses the solver at scale, and fracture through jobs.
import {
  behaviour,
  cm,
  fx,
  gameScene,
  pipeline,
  Read,
  stage,
  v3,
  Vec3,
  type Game,
} from '../engine/index.ts';
import { Blast } from './common/blast.ts';
import { BAY_CM, building, memberCount, type Plan } from './common/building.ts';
import { hud, outdoors, paving, scenery, toneOn, upTo } from './common/presentation.ts';
import { GROUND } from './common/props.ts';
import { place } from './common/startup.ts';
import {
  demolition,
  drawStructure,
  STRUCTURE_THINGS,
  structureReadings,
} from './common/structure.ts';

const OFFICE: Plan = {
  corner: v3(-12, 0, -12),
  baysWide: 6n,
  baysDeep: 3n,
  floors: 10n,
  cladding: 'glass',
};
const MEMBERS = memberCount(OFFICE);

/** One charge for each front column, fired from left to right. */
const CHARGES = upTo(OFFICE.baysWide + 1n).map((column) => ({
  step: 10n + column * 7n,
  at: Vec3.add(OFFICE.corner, cm(column * BAY_CM, 120n, OFFICE.baysDeep * BAY_CM + 30n)),
}));

const fireCharges = behaviour('fire-charges', {
  reads: { step: Read.step },
  emits: [Blast],
  run: ({ step }) => ({
    signals: CHARGES.filter((charge) => charge.step === step).map(({ at }) =>
      Blast.broadcast({ at, radius: fx(3), speed: fx(9) }),
    ),
  }),
});

export const game: Game = {
  things: STRUCTURE_THINGS,
  pipeline: pipeline([
    stage('startup', [
      place('ground', () => [GROUND]),
      place('office', (first) => building(OFFICE, first)),
    ]),
    stage('script', [fireCharges]),
    demolition(),
    stage('render', [scenery([paving([-400, 3], [40, 15], 0x80858c)]), drawStructure]),
    stage('ui', [hud('Office collapse')]),
    stage('audio', [toneOn(Blast, 70)]),
  ]),
  camera: { ...outdoors([56, 24, 60], [-2, 15, 0], 43), shadow: undefined },
  readings: structureReadings(MEMBERS),
};

export default gameScene(game, { steps: [30, 120, 170], layout: 'f32', seed: 7 });
