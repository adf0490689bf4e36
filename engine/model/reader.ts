import type { Readings } from 'samesim';
import type { Fixed } from '../math/fixed.ts';
import type { Rng } from '../math/rng.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Pose } from './body.ts';
import type { Command } from './command.ts';
import type { Data, Id } from './data.ts';
import type { Tier } from './settings.ts';
import type { Signal, SignalType } from './signal.ts';
import type { Kind } from './thing.ts';

export interface Reader<Value = unknown> {
  readonly source: 'input' | 'time' | 'rng' | 'signals' | 'view';
  readonly signal?: SignalType;
  read(world: ReadableWorld, id: Id): Value;
}

/** What a reader may see of a world. None of it can be written through. */
export interface ReadableWorld {
  readonly step: bigint;
  readonly input: readonly string[];
  readonly rng: Rng;
  readonly tier: Tier;
  readonly space: Space;
  /** This step's, not yet applied. */
  readonly commands: readonly Command[];
  readonly things: {
    readonly nextId: Id;
    view<State extends Data>(kind: Kind<State>): View<State>;
    only<State extends Data>(kind: Kind<State>): State;
  };
  readonly mail: {
    all<Payload extends Data>(type: SignalType<Payload>): readonly Signal<Payload>[];
    inbox<Payload extends Data>(type: SignalType<Payload>, id: Id): readonly Payload[];
  };
  readings(): Readings;
}

/** A live, read-only look at every thing of one kind. */
export interface View<State> {
  /** In id order. */
  all(): { readonly id: Id; readonly state: Readonly<State> }[];
  get(id: Id): Readonly<State> | undefined;
  count(): number;
}

/** Live questions about where things are. */
export interface Space {
  /** The things whose real bounds come within `radius` of `centre`, in id order. Decorative things are never found. */
  near(centre: Vec3, radius: Fixed, kind?: Kind): Id[];
  /** False for a thing that is gone or has no transform, whose pose it is an error to ask for. */
  has(id: Id): boolean;
  pose(id: Id): Pose;
  /** A body's velocity, in metres a second. */
  velocity(id: Id): Vec3;
  /** The bodies that are awake, in id order. */
  active(): Id[];
}
