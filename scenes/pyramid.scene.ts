// A pyramid settles, sleeps, and is hit by a cannonball. It stresses resting contacts, sleeping and waking.
import {
  ball,
  behaviour,
  box,
  cm,
  Fixed,
  fx,
  gameScene,
  pipeline,
  Read,
  spawn,
  stage,
  thing,
  v3,
  Vec3,
  type Game,
} from '../engine/index.ts';
import { Contact, physics } from '../engine/physics/index.ts';
import { hud, outdoors, toneOn, upTo } from './common/presentation.ts';
import { drawMaterial, GROUND, Ground, Prop, prop } from './common/props.ts';
import { place } from './common/startup.ts';

const ROWS = 11n;
const FIRE_AT_STEP = 90n;

const Block = thing<{ material: string; home: Vec3 }>('block');

const BLOCKS = upTo(ROWS).flatMap((row) =>
  upTo(ROWS - row).map((column) => {
    const home = cm((2n * column + row - ROWS + 1n) * 53n, row * 100n + 50n, 0n);
    return spawn(
      Block,
      { material: (row + column) % 2n === 0n ? 'sand' : 'bronze', home },
      { shape: box(cm(50n, 50n, 50n)), position: home },
    );
  }),
);

const CANNONBALL = prop('iron', {
  shape: ball(fx(1.1)),
  position: v3(-7, 3, 12),
  velocity: v3(13, 3.5, -24),
  density: fx(6),
  contacts: true,
});

const fire = behaviour('fire', {
  reads: { step: Read.step },
  writes: ['spawn'],
  run: ({ step }) => ({ commands: step === FIRE_AT_STEP ? [CANNONBALL] : [] }),
});

const isFar = (offset: Vec3): boolean => Vec3.dot(offset, offset) > Fixed.ONE;

export const game: Game = {
  things: [Ground, Block, Prop],
  pipeline: pipeline([
    stage('startup', [place('pyramid', () => [GROUND, ...BLOCKS])]),
    stage('cannon', [fire]),
    physics({ emits: [Contact] }),
    stage('render', [drawMaterial(Block), drawMaterial(Prop)]),
    stage('ui', [hud('Pyramid')]),
    stage('audio', [toneOn(Contact, 140)]),
  ]),
  camera: outdoors([16, 9, 26], [0, 4.5, -1], 16),
  readings: (read) => {
    const space = read(Read.space);
    const moved = read(Read.view(Block))
      .all()
      .filter(({ id, state }) => isFar(Vec3.sub(space.pose(id).position, state.home)));
    return { awake: space.active().length, displaced: moved.length };
  },
};

export default gameScene(game, { steps: [80, 140, 200], layout: 'mm' });
