// What an engine stage and a world may ask of each other.
import type { Job } from 'samesim';
import type { Rng } from '../math/rng.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Body, Pose, Shape } from './body.ts';
import type { Command } from './command.ts';
import type { Data, Id } from './data.ts';
import type { FloatPose } from './float-pose.ts';
import type { Tier } from './settings.ts';
import type { Signal, SignalType } from './signal.ts';
import type { Kind } from './thing.ts';

/** The running side of an engine stage. Each world has its own. */
export interface System {
  run(): void;
  /** Work that must end before the next step may start. */
  pending?(): Promise<unknown> | undefined;
  save(): unknown;
  restore(saved: unknown): void;
  free?(): void;
}

/** What a system may use of its world. It spawns and despawns by command, as a behaviour does. */
export interface SystemContext {
  rng: Rng;
  bodies: Bodies;
  readonly step: bigint;
  readonly tier: Tier;
  readonly job: Job;
  readonly commands: Command[];
  readonly pool: { move(id: Id, pose: FloatPose): void };
  readonly things: {
    kindOf(id: Id): Kind | undefined;
    poseOf(id: Id): Pose;
    shapeOf(id: Id): Shape | undefined;
  };
  readonly mail: {
    all<Payload extends Data>(type: SignalType<Payload>): readonly Signal<Payload>[];
    send(signal: Signal): void;
  };
}

/** What a world needs of a solver. Only a game that imports the physics stage bundles one. */
export interface Bodies {
  /** Returns the pose as the solver holds it. */
  add(id: Id, body: Body): FloatPose;
  remove(id: Id): void;
  motion(id: Id): { velocity: Vec3; spin: Vec3 };
  /** In id order. */
  active(): Id[];
}
