import {
  behaviour,
  box,
  despawn,
  DT,
  Fixed,
  fx,
  Read,
  Rng,
  signal,
  sparks,
  spawn,
  thing,
  v3,
  Vec3,
  type Command,
  type Id,
  type Result,
  type Space,
  type View,
} from '../../engine/index.ts';
import { Push } from '../../engine/physics/index.ts';

export type Side = 'red' | 'blue';
export type Role = 'tank' | 'drone';

/** A drone is moved by hand and has no body. A tank's `position` follows its body. */
type UnitState = {
  side: Side;
  role: Role;
  position: Vec3;
  health: bigint;
  reloadSteps: bigint;
  target: Id | null;
};

export const ROLES = {
  tank: { cost: 60n, health: 100n, damage: 22n, range: fx(6), speed: fx(7) },
  drone: { cost: 35n, health: 45n, damage: 13n, range: fx(5), speed: fx(11) },
} as const;
export const RELOAD_STEPS = 18n;

export const Unit = thing<UnitState>('unit', { pose: ({ position }) => ({ position }) });

/** A unit's health bar. */
export const Billboard = thing<{ owner: Id; position: Vec3 }>('billboard', {
  pose: ({ position }) => ({ position }),
  decorative: true,
});

export const Attack = signal<{ target: Id }>('attack');
export const Damage = signal<{ amount: bigint }>('damage');
export const RoundOver = signal<{ loser: Side }>('round-over');

const GRIP = fx(0.25);
const OVERHEAD = v3(0, 1.3, 0);

/** `id` is the id that the unit will get. */
export function recruit(id: Id, side: Side, role: Role, ground: Vec3): Command[] {
  const position = { ...ground, y: role === 'drone' ? fx(3) : fx(0.4) };
  const body = role === 'tank' ? { shape: box(v3(0.9, 0.35, 0.65)), position } : undefined;
  return [
    spawn(
      Unit,
      { side, role, position, health: ROLES[role].health, reloadSteps: 0n, target: null },
      body,
    ),
    spawn(Billboard, { owner: id, position: Vec3.add(position, OVERHEAD) }),
  ];
}

export const advance = behaviour('advance', {
  on: Unit,
  reads: { orders: Read.inbox(Attack), space: Read.space, rng: Read.rng },
  writes: ['self', 'rng'],
  emits: [Push, Damage],
  run: ({ id, self, orders, space, rng }) => {
    const target = orders.at(-1)?.target ?? self.target;
    const { position } = space.pose(id);
    const unit = {
      ...self,
      position,
      target,
      reloadSteps: self.reloadSteps > 0n ? self.reloadSteps - 1n : 0n,
    };
    if (target === null || !space.has(target)) return { self: { ...unit, target: null } };
    const gap = { ...Vec3.sub(space.pose(target).position, position), y: Fixed.ZERO };
    const distance = Vec3.length(gap);
    const { range, speed, damage } = ROLES[self.role];
    if (distance > range)
      return close(id, unit, Vec3.scale(gap, Fixed.div(speed, distance)), space);
    if (unit.reloadSteps > 0n) return { self: unit };
    const [amount, next] = Rng.range(rng, damage / 2n, damage * 2n);
    return {
      self: { ...unit, reloadSteps: RELOAD_STEPS },
      rng: next,
      signals: [Damage.to(target, { amount })],
    };
  },
});

function close(id: Id, unit: UnitState, velocity: Vec3, space: Space): Result<UnitState> {
  if (unit.role === 'drone')
    return { self: { ...unit, position: Vec3.add(unit.position, Vec3.scale(velocity, DT)) } };
  const change = Vec3.scale(Vec3.sub(velocity, space.velocity(id)), GRIP);
  return { self: unit, signals: [Push.to(id, { velocity: { ...change, y: Fixed.ZERO } })] };
}

export const takeFire = behaviour('take-fire', {
  on: Unit,
  reads: { hits: Read.inbox(Damage), ended: Read.inbox(RoundOver), tier: Read.tier },
  writes: ['self', 'spawn', 'despawn'],
  run: ({ id, self, hits, ended, tier }) => {
    if (hits.length + ended.length === 0) return {};
    const health = afterHits(self.health, hits);
    return health > 0n && ended.length === 0
      ? { self: { ...self, health } }
      : { commands: [despawn(id), ...sparks(self.position, tier)] };
  },
});

export const followOwners = behaviour('follow-owners', {
  on: Billboard,
  reads: { units: Read.view(Unit) },
  writes: ['self', 'despawn'],
  run: ({ id, self, units }) => {
    const owner = units.get(self.owner);
    return owner
      ? { self: { ...self, position: Vec3.add(owner.position, OVERHEAD) } }
      : { commands: [despawn(id)] };
  },
});

export function afterHits(health: bigint, hits: readonly { amount: bigint }[]): bigint {
  return hits.reduce((left, { amount }) => left - amount, health);
}

export function unitsOf(units: View<UnitState>, side: Side): { id: Id; state: UnitState }[] {
  return units.all().filter(({ state }) => state.side === side);
}
