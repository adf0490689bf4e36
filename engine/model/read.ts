// What a behaviour can declare that it reads. Each is read afresh for every thing visited, so none is a snapshot.
import type { Readings } from 'samesim';
import { Fixed } from '../math/fixed.ts';
import type { Rng } from '../math/rng.ts';
import { idAfter, type Data, type Id } from './data.ts';
import type { ReadableWorld, Reader, Space, View } from './reader.ts';
import type { Tier } from './settings.ts';
import type { SignalType } from './signal.ts';
import type { Kind, Singleton } from './thing.ts';

export const STEPS_PER_SECOND = 60n;

/** Seconds in one step. */
export const DT = Fixed.ratio(1n, STEPS_PER_SECOND);

export const Read = {
  /** Logical time: the number of the step being made. It is 0 in startup, and never goes back. */
  step: reader('time', (world): bigint => world.step),
  /** The names of the actions held in this step. */
  input: reader('input', (world): readonly string[] => world.input),
  rng: reader('rng', (world): Rng => world.rng),
  tier: reader('view', (world): Tier => world.tier),
  space: reader('view', (world): Space => world.space),
  readings: reader('view', (world): Readings => world.readings()),
  /** The id that the next spawn will get, so that things spawned together can refer to each other. */
  nextId: reader('view', (world): Id =>
    idAfter(world.things.nextId, world.commands.filter(({ type }) => type === 'spawn').length),
  ),
  view: <State extends Data>(kind: Kind<State>): Reader<View<State>> =>
    reader('view', (world) => world.things.view(kind)),
  one: <State extends Data>(kind: Singleton<State>): Reader<State> =>
    reader('view', (world) => world.things.only(kind)),
  /** The signals for this thing and the broadcast ones, in the order emitted. */
  inbox: <Payload extends Data>(signal: SignalType<Payload>): Reader<readonly Payload[]> => ({
    source: 'signals',
    signal,
    read: (world, id) => world.mail.inbox(signal, id),
  }),
  /** Every such signal, whoever it is for. */
  overheard: <Payload extends Data>(signal: SignalType<Payload>): Reader<readonly Payload[]> => ({
    source: 'signals',
    signal,
    read: (world) => world.mail.all(signal).map(({ payload }) => payload),
  }),
} as const;

function reader<Value>(
  source: Reader['source'],
  read: (world: ReadableWorld) => Value,
): Reader<Value> {
  return { source, read };
}
