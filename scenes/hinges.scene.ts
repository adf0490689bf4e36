// A motor-driven mill bats balls along a plank bridge, beside a triple pendulum. It stresses joints, and chaos.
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
  stage,
  v3,
  Vec3,
  type Command,
  type Game,
  type Id,
  type Joint,
} from '../engine/index.ts';
import { Contact, physics } from '../engine/physics/index.ts';
import { hud, outdoors, toneOn, upTo } from './common/presentation.ts';
import { drawMaterial, GROUND, Ground, Prop, prop } from './common/props.ts';
import { place } from './common/startup.ts';

const PLANKS = 12n;

const hinge = (to: Id, at: Vec3): Joint => ({ to, at, axis: Vec3.Z });
const pier = (position: Vec3, half: Vec3): Command =>
  prop('concrete', { shape: box(half), position, anchored: true });

/** The deck starts as a shallow V, which gives it slack to swing with. */
function bridge(first: Id): Command[] {
  const pin = (index: bigint): Vec3 =>
    cm(index * 100n - 900n, 400n - 14n * (index < PLANKS / 2n ? index : PLANKS - index), 0n);
  const planks = upTo(PLANKS).map((index) =>
    prop('wood', {
      shape: box(cm(44n, 8n, 150n)),
      position: Vec3.scale(Vec3.add(pin(index), pin(index + 1n)), Fixed.HALF),
      density: fx(3),
      joints: [
        hinge(idAfter(first, index + 1n), pin(index)),
        ...(index === PLANKS - 1n ? [hinge(first, pin(PLANKS))] : []),
      ],
    }),
  );
  return [pier(v3(3.6, 2, 0), v3(0.6, 2, 1.6)), pier(v3(-9.6, 2, 0), v3(0.6, 2, 1.6)), ...planks];
}

function mill(first: Id): Command[] {
  const hub = v3(-4, 7, 0);
  const blade = prop('red', {
    shape: box(v3(2, 0.12, 1.2)),
    position: hub,
    joints: [{ ...hinge(first, hub), motor: fx(-1.6) }],
  });
  return [pier(v3(-4, 3.7, -2.2), v3(0.2, 3.7, 0.2)), blade];
}

function pendulum(first: Id): Command[] {
  const links = upTo(3n).map((index) =>
    prop(index === 2n ? 'yellow' : 'steel', {
      shape: box(cm(85n, 14n, 14n)),
      position: cm(885n + index * 170n, 800n, 0n),
      joints: [hinge(idAfter(first, index), cm(800n + index * 170n, 800n, 0n))],
    }),
  );
  return [pier(v3(8, 4.1, -0.6), v3(0.2, 4.1, 0.2)), ...links];
}

const dropBalls = behaviour('drop-balls', {
  reads: { step: Read.step, rng: Read.rng },
  writes: ['spawn', 'rng'],
  run: ({ step, rng }) => {
    if (step % 40n !== 1n) return {};
    const [offset, next] = Rng.inBox(rng, v3(1.6, 0, 0.5));
    const body = {
      shape: ball(fx(0.45)),
      position: Vec3.add(v3(-4, 11, 0), offset),
      bounce: fx(0.4),
      contacts: true,
    };
    return { commands: [prop('blue', body)], rng: next };
  },
});

export const game: Game = {
  things: [Ground, Prop],
  pipeline: pipeline([
    stage('startup', [
      place('ground', () => [GROUND]),
      place('bridge', bridge),
      place('mill', mill),
      place('pendulum', pendulum),
    ]),
    stage('hopper', [dropBalls]),
    physics({ emits: [Contact] }),
    stage('render', [drawMaterial(Prop)]),
    stage('ui', [hud('Hinges')]),
    stage('audio', [toneOn(Contact, 260)]),
  ]),
  camera: outdoors([6, 11, 34], [1, 5, 0], 15),
  readings: (read) => {
    const props = read(Read.view(Prop)).all();
    const heights = (material: string): Fixed[] =>
      props
        .filter(({ state }) => state.material === material)
        .map(({ id }) => read(Read.space).pose(id).position.y);
    return {
      balls: heights('blue').length,
      lowestPlankMetres: Fixed.toFloat(heights('wood').reduce(Fixed.min)),
      pendulumTipMetres: Fixed.toFloat(Fixed.sum(heights('yellow'))),
    };
  },
};

export default gameScene(game, { steps: [60, 180, 300], layout: 'f32', seed: 5 });
