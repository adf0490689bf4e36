import {
  behaviour,
  Fixed,
  Read,
  Rng,
  singleton,
  thing,
  v3,
  Vec3,
  type Id,
} from '../../engine/index.ts';
import {
  afterHits,
  Attack,
  Damage,
  recruit,
  ROLES,
  RoundOver,
  Unit,
  unitsOf,
  type Role,
  type Side,
} from './army.ts';

/** A commander sits in its base, and loses the round with it. `wants` is what it is saving for. */
type CommanderState = { side: Side; position: Vec3; health: bigint; credits: bigint; wants: Role };

export const BASE_HEALTH = 120n;
export const FRESH = { health: BASE_HEALTH, credits: 200n };

export const Commander = thing<CommanderState>('commander', {
  pose: ({ position }) => ({ position }),
});
export const Match = singleton('match', { round: 1n, redWins: 0n, blueWins: 0n });

const STEPS_BETWEEN_ORDERS = 12n;
const MUSTER = v3(1, 0, 7);

export const buyUnits = behaviour('buy-units', {
  on: Commander,
  reads: { rng: Read.rng, unitId: Read.nextId, step: Read.step, units: Read.view(Unit) },
  writes: ['self', 'rng', 'spawn'],
  run: ({ self, rng, unitId, step, units }) => {
    if (step % 6n !== 0n) return {};
    const { cost } = ROLES[self.wants];
    // A larger army holds more ground and earns more, which keeps a round from ending in stalemate.
    if (self.credits < cost)
      return {
        self: { ...self, credits: self.credits + 2n + BigInt(unitsOf(units, self.side).length) },
      };
    const [offset, placed] = Rng.inBox(rng, MUSTER);
    const [coin, next] = Rng.range(placed, 0n, 2n);
    const ground = Vec3.add(Vec3.scale(self.position, Fixed.ratio(3n, 4n)), offset);
    const after: CommanderState = {
      ...self,
      credits: self.credits - cost,
      wants: coin === 0n ? 'tank' : 'drone',
    };
    return { self: after, rng: next, commands: recruit(unitId, self.side, self.wants, ground) };
  },
});

export const giveOrders = behaviour('give-orders', {
  on: Commander,
  reads: { step: Read.step, units: Read.view(Unit), commanders: Read.view(Commander) },
  emits: [Attack],
  run: ({ self, step, units, commanders }) => {
    if (step % STEPS_BETWEEN_ORDERS !== 0n) return {};
    const enemies = [...units.all(), ...commanders.all()].filter(
      ({ state }) => state.side !== self.side,
    );
    return {
      signals: unitsOf(units, self.side).map(({ id, state }) =>
        Attack.to(id, { target: nearest(enemies, state.position) }),
      ),
    };
  },
});

/** A tie goes to the earlier one. */
function nearest(things: readonly { id: Id; state: { position: Vec3 } }[], from: Vec3): Id {
  const ranged = things.map(({ id, state }) => ({
    id,
    distance: Vec3.distance(state.position, from),
  }));
  return ranged.reduce((best, next) => (next.distance < best.distance ? next : best)).id;
}

export const holdBase = behaviour('hold-base', {
  on: Commander,
  reads: { hits: Read.inbox(Damage) },
  writes: ['self'],
  emits: [RoundOver],
  run: ({ self, hits }) => {
    const health = afterHits(self.health, hits);
    return {
      self: { ...self, health },
      signals: health > 0n ? [] : [RoundOver.broadcast({ loser: self.side })],
    };
  },
});

export const scoreRound = behaviour('score-round', {
  on: Match,
  reads: { ended: Read.inbox(RoundOver) },
  writes: ['self'],
  run: ({ self, ended }) => {
    if (ended.length === 0) return {};
    const lost = (side: Side): bigint => BigInt(ended.some(({ loser }) => loser === side));
    return {
      self: {
        round: self.round + 1n,
        redWins: self.redWins + lost('blue'),
        blueWins: self.blueWins + lost('red'),
      },
    };
  },
});

export const rebuildBase = behaviour('rebuild-base', {
  on: Commander,
  reads: { ended: Read.inbox(RoundOver) },
  writes: ['self'],
  run: ({ self, ended }) => (ended.length > 0 ? { self: { ...self, ...FRESH } } : {}),
});
