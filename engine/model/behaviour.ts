import type { Rng } from '../math/rng.ts';
import type { Draw, Sound } from '../render/draw.ts';
import type { Command } from './command.ts';
import type { Data, Id } from './data.ts';
import type { Probe } from './probe.ts';
import type { Reader } from './reader.ts';
import type { Signal, SignalType } from './signal.ts';
import type { Kind } from './thing.ts';

export type Write = 'self' | 'rng' | Command['type'] | 'draws' | 'sounds';

export type Reads = Readonly<Record<string, Reader>>;

type Given<State, Declared extends Reads> = { readonly id: Id; readonly self: Readonly<State> } & {
  readonly [Name in keyof Declared]: ReturnType<Declared[Name]['read']>;
};

export interface Result<State = Data> {
  readonly self?: State;
  readonly rng?: Rng;
  readonly signals?: readonly Signal[];
  readonly commands?: readonly Command[];
  readonly draws?: readonly Draw[];
  readonly sounds?: readonly Sound[];
}

interface Declaration<State extends Data, Declared extends Reads> {
  /** The things to visit, in id order. Without it the behaviour runs once a step, for no thing. */
  readonly on?: Kind<State>;
  readonly reads?: Declared;
  readonly writes?: readonly Write[];
  readonly emits?: readonly SignalType[];
  /** Pure, so a test calls it with plain values and no world. */
  readonly run: (given: Given<NoInfer<State>, Declared>) => Result<NoInfer<State>>;
}

export interface Behaviour<Argument = never, State = Data> {
  readonly type: 'behaviour';
  readonly name: string;
  readonly on?: Kind;
  readonly reads: Reads;
  readonly writes: readonly Write[];
  readonly emits: readonly SignalType[];
  readonly run: (given: Argument) => Result<State>;
  readonly probes?: readonly Probe[];
}

export function behaviour<
  State extends Data = null,
  Declared extends Reads = Record<never, Reader>,
>(
  name: string,
  { on, reads, writes = [], emits = [], run }: Declaration<State, Declared>,
): Behaviour<Given<State, Declared>, State> {
  return { type: 'behaviour', name, on, reads: reads ?? {}, writes, emits, run };
}
