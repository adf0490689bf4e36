import {
  ball,
  behaviour,
  despawn,
  Draw,
  DT,
  Fixed,
  fx,
  itemAt,
  message,
  Read,
  Rng,
  sparks,
  spawn,
  thing,
  v3,
  Vec3,
  type Command,
  type Signal,
  type Space,
} from '../../engine/index.ts';
import { Contact, GRAVITY, Push } from '../../engine/physics/index.ts';
import { Blast } from '../common/blast.ts';
import { CENTRE } from '../common/presentation.ts';

export type Weapon = 'autocannon' | 'rocket' | 'impulse' | 'charge' | 'well';

/** The middle of each weapon's target. It fires from `MUZZLE` in front of that. */
export const LANES: Readonly<Record<Weapon, Vec3>> = {
  autocannon: v3(-14, 0, 0),
  rocket: v3(-7, 0, 0),
  impulse: v3(0, 0, 0),
  charge: v3(6.5, 0, 0),
  well: v3(13, 0, 0),
};
export const MUZZLE = v3(0, 1.2, 11);

/** From the script, or from a button in a live game. */
export const Fire = message<{ weapon: Weapon }>('fire');

export const Shell = thing<null>('shell');
export const Rocket = thing<{ position: Vec3; speed: Fixed }>('rocket', {
  pose: ({ position }) => ({ position }),
});
export const Charge = thing<{ position: Vec3; fuseSteps: bigint }>('charge', {
  pose: ({ position }) => ({ position }),
});
export const Well = thing<{ position: Vec3; stepsLeft: bigint }>('well', {
  pose: ({ position }) => ({ position }),
});

const WELL_RADIUS = fx(5);
const WELL_PULL = fx(0.22);
const WELL_LIFT = { ...Vec3.ZERO, y: Fixed.mul(GRAVITY, DT) };

export const launch = behaviour('launch', {
  reads: { orders: Read.inbox(Fire), rng: Read.rng, space: Read.space },
  writes: ['spawn', 'rng'],
  emits: [Push],
  run: ({ orders, rng, space }) => {
    const [errors, next] = Rng.times(rng, BigInt(orders.length), (current) =>
      Rng.inBox(current, v3(1, 0.7, 0)),
    );
    return {
      commands: orders.flatMap(({ weapon }, index) => ordnance(weapon, itemAt(errors, index))),
      signals: orders.flatMap(({ weapon }) => (weapon === 'impulse' ? shove(space) : [])),
      rng: next,
    };
  },
});

function ordnance(weapon: Weapon, error: Vec3): Command[] {
  const [target, muzzle] = [LANES[weapon], Vec3.add(LANES[weapon], MUZZLE)];
  switch (weapon) {
    case 'autocannon': {
      const velocity = Vec3.add(v3(0, 2.6, -30), Vec3.scale(error, fx(3)));
      return [
        spawn(Shell, null, {
          shape: ball(fx(0.15)),
          position: muzzle,
          velocity,
          density: fx(14),
          contacts: true,
        }),
      ];
    }
    case 'rocket':
      return [spawn(Rocket, { position: Vec3.add(muzzle, error), speed: fx(0.05) })];
    case 'charge':
      return [
        spawn(Charge, {
          position: Vec3.add(target, { x: error.x, y: fx(0.3), z: fx(0.8) }),
          fuseSteps: 45n,
        }),
      ];
    case 'well':
      return [spawn(Well, { position: Vec3.add(target, v3(0, 4, 0)), stepsLeft: 200n })];
    case 'impulse':
      return [];
  }
}

/** The impulse cannon fires no projectile: it shoves whatever is in its lane. */
function shove(space: Space): Signal[] {
  return space
    .near(Vec3.add(LANES.impulse, v3(0, 2.5, 0)), fx(1.4))
    .map((id) => Push.to(id, { velocity: v3(0, 3, -8) }));
}

export const flyRockets = behaviour('fly-rockets', {
  on: Rocket,
  reads: { space: Read.space },
  writes: ['self', 'despawn'],
  emits: [Blast],
  run: ({ id, self: { position, speed }, space }) => {
    if (position.z < fx(-12) || space.near(position, fx(0.3)).some((other) => other !== id)) {
      return {
        commands: [despawn(id)],
        signals: [Blast.broadcast({ at: position, radius: fx(2), speed: fx(9) })],
      };
    }
    return {
      self: {
        position: { ...position, z: Fixed.sub(position.z, speed) },
        speed: Fixed.add(speed, fx(0.008)),
      },
    };
  },
});

export const burnFuses = behaviour('burn-fuses', {
  on: Charge,
  writes: ['self', 'despawn'],
  emits: [Blast],
  run: ({ id, self }) =>
    self.fuseSteps > 0n
      ? { self: { ...self, fuseSteps: self.fuseSteps - 1n } }
      : {
          commands: [despawn(id)],
          signals: [Blast.broadcast({ at: self.position, radius: fx(2.6), speed: fx(10) })],
        },
});

export const pullIntoWells = behaviour('pull-into-wells', {
  on: Well,
  reads: { space: Read.space },
  writes: ['self', 'despawn'],
  emits: [Push],
  run: ({ id, self, space }) =>
    self.stepsLeft === 0n
      ? { commands: [despawn(id)] }
      : {
          self: { ...self, stepsLeft: self.stepsLeft - 1n },
          signals: space.near(self.position, WELL_RADIUS).map((other) => {
            const inward = Vec3.normalize(Vec3.sub(self.position, space.pose(other).position));
            return Push.to(other, { velocity: Vec3.add(Vec3.scale(inward, WELL_PULL), WELL_LIFT) });
          }),
        },
});

export const spendShells = behaviour('spend-shells', {
  on: Shell,
  reads: { contacts: Read.inbox(Contact), space: Read.space, tier: Read.tier },
  writes: ['spawn', 'despawn'],
  run: ({ id, contacts, space, tier }) =>
    contacts.length > 0
      ? { commands: [despawn(id), ...sparks(space.pose(id).position, tier)] }
      : {},
});

export const drawOrdnance = behaviour('draw-ordnance', {
  reads: {
    shells: Read.view(Shell),
    rockets: Read.view(Rocket),
    charges: Read.view(Charge),
    wells: Read.view(Well),
  },
  writes: ['draws'],
  run: ({ shells, rockets, charges, wells }) => ({
    draws: [
      ...shells.all().flatMap(({ id }) => [Draw.trail(id, 0xffe27a), Draw.solid(id, 0xffd54a)]),
      ...rockets
        .all()
        .flatMap(({ id }) => [
          Draw.trail(id, 0xffffff),
          Draw.block(CENTRE, [0.13, 0.13, 0.5], 0xe0504a, id),
        ]),
      ...charges
        .all()
        .map(({ id, state }) =>
          Draw.disc(CENTRE, 0.25, state.fuseSteps % 10n < 5n ? 0xff3020 : 0x401010, id),
        ),
      ...wells
        .all()
        .flatMap(({ id }) => [
          Draw.disc(CENTRE, 0.9, 0x9a5cf0, id),
          Draw.disc(CENTRE, 0.65, 0x1b0b33, id),
        ]),
    ],
  }),
});
