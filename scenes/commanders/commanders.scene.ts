// Two AI commanders fight round after round. Stamps count absolute steps, so a round's reset never moves them.
import {
  ageParticles,
  behaviour,
  Draw,
  drawParticles,
  gameScene,
  Particle,
  pipeline,
  Read,
  spawn,
  stage,
  toPoint,
  v3,
  type Game,
  type Point,
} from '../../engine/index.ts';
import { physics } from '../../engine/physics/index.ts';
import { CENTRE, hud, outdoors, paving, scenery, toneOn } from '../common/presentation.ts';
import { GROUND, Ground } from '../common/props.ts';
import { place } from '../common/startup.ts';
import {
  advance,
  Billboard,
  Damage,
  followOwners,
  RELOAD_STEPS,
  ROLES,
  RoundOver,
  takeFire,
  Unit,
  unitsOf,
} from './army.ts';
import {
  BASE_HEALTH,
  buyUnits,
  Commander,
  FRESH,
  giveOrders,
  holdBase,
  Match,
  rebuildBase,
  scoreRound,
} from './command.ts';

const COLOURS = { red: 0xe0504a, blue: 0x4a8be0 };
const ROTORS: readonly Point[] = [
  [0.45, 0.15, 0.45],
  [-0.45, 0.15, 0.45],
  [0.45, 0.15, -0.45],
  [-0.45, 0.15, -0.45],
];

const BASES = [
  spawn(Commander, { ...FRESH, side: 'red', position: v3(-15, 4, 0), wants: 'tank' }),
  spawn(Commander, { ...FRESH, side: 'blue', position: v3(15, 4, 0), wants: 'drone' }),
];

const drawBases = behaviour('draw-bases', {
  on: Commander,
  writes: ['draws'],
  run: ({ id, self }) => ({
    draws: [
      Draw.block([0, -3.2, 0], [1.6, 0.8, 2.2], COLOURS[self.side], id),
      Draw.block([0, -1.5, 0], [0.7, 0.9, 0.7], 0xd9d4c9, id),
      Draw.bar(id, Number(self.health) / Number(BASE_HEALTH), COLOURS[self.side]),
    ],
  }),
});

const drawUnits = behaviour('draw-units', {
  on: Unit,
  reads: { space: Read.space },
  writes: ['draws'],
  run: ({ id, self: { side, role, target, reloadSteps, position }, space }) => {
    const colour = COLOURS[side];
    const barrel = Draw.block(
      [side === 'red' ? 0.9 : -0.9, 0.55, 0],
      [0.5, 0.08, 0.08],
      0x474d57,
      id,
    );
    const hull =
      role === 'tank'
        ? [Draw.solid(id, colour), Draw.block([0, 0.55, 0], [0.4, 0.2, 0.4], colour, id), barrel]
        : [
            Draw.block(CENTRE, [0.35, 0.12, 0.35], colour, id),
            ...ROTORS.map((at) => Draw.block(at, [0.22, 0.02, 0.22], 0xf0f0f0, id)),
          ];
    const firing = target !== null && space.has(target) && reloadSteps > RELOAD_STEPS - 7n;
    return {
      draws: firing
        ? [
            ...hull,
            Draw.line([toPoint(position), toPoint(space.pose(target).position)], 0xffe27a, 2),
          ]
        : hull,
    };
  },
});

const drawBillboards = behaviour('draw-billboards', {
  on: Billboard,
  reads: { units: Read.view(Unit) },
  writes: ['draws'],
  run: ({ id, self, units }) => {
    const owner = units.get(self.owner);
    return {
      draws: owner
        ? [Draw.bar(id, Number(owner.health) / Number(ROLES[owner.role].health), 0x6ee07a)]
        : [],
    };
  },
});

export const game: Game = {
  things: [Match, Ground, Commander, Unit, Billboard, Particle],
  pipeline: pipeline([
    stage('startup', [place('bases', () => [GROUND, ...BASES])]),
    stage('command', [buyUnits, giveOrders]),
    stage('battle', [
      stage('manoeuvre', [advance]),
      physics(),
      stage('losses', [holdBase, takeFire]),
    ]),
    stage('rounds', [scoreRound, rebuildBase]),
    stage('decoration', [followOwners, ageParticles]),
    stage('render', [
      scenery([paving([-18, -9], [18, 9], 0xb5b183)]),
      drawBases,
      drawUnits,
      drawBillboards,
      drawParticles,
    ]),
    stage('ui', [hud('Commanders')]),
    stage('audio', [toneOn(Damage, 420), toneOn(RoundOver, 110)]),
  ]),
  camera: { ...outdoors([0, 26, 38], [0, 1.5, 0], 22), shadow: 0x8c8a68 },
  readings: (read) => ({
    ...read(Read.one(Match)),
    redUnits: unitsOf(read(Read.view(Unit)), 'red').length,
    blueUnits: unitsOf(read(Read.view(Unit)), 'blue').length,
    health: [...read(Read.view(Unit)).all(), ...read(Read.view(Commander)).all()].reduce(
      (sum, { state }) => sum + state.health,
      0n,
    ),
  }),
};

export default gameScene(game, { steps: [100, 500, 1000], layout: 'f64', seed: 2 });
