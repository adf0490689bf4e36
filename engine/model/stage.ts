import type { Behaviour } from './behaviour.ts';
import type { SignalType } from './signal.ts';
import type { System, SystemContext } from './system.ts';

export type Slot = 'startup' | 'update' | 'render' | 'ui' | 'audio';

export interface EngineStage {
  readonly type: 'engine';
  readonly name: string;
  readonly consumes: readonly SignalType[];
  readonly emits: readonly SignalType[];
  start(world: SystemContext): System | Promise<System>;
}

export interface Stage {
  readonly type: 'stage';
  readonly name: string;
  readonly parts: readonly Part[];
}

export type Part = Behaviour | EngineStage | Stage;

/** A part at its place in a flattened pipeline. */
export interface Entry {
  /** The names of the stages around it and its own, such as `combat/weapons/fire`. */
  readonly path: string;
  readonly slot: Slot;
  readonly part: Behaviour | EngineStage;
  readonly consumes: readonly SignalType[];
  readonly emits: readonly SignalType[];
}

/** Holds behaviours, or other stages, which make it a sub-pipeline. The names `startup`, `render`, `ui` and `audio` choose a slot. */
export function stage(name: string, parts: readonly Part[]): Stage {
  return { type: 'stage', name, parts };
}
