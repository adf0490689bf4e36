import type { Readings } from 'samesim';
import type { Camera } from '../render/camera.ts';
import type { Pipeline } from './pipeline.ts';
import type { Reader } from './reader.ts';
import type { Kind } from './thing.ts';

export interface Game {
  /** Every kind of thing. Singletons get the first ids, in this order. */
  readonly things: readonly Kind[];
  readonly pipeline: Pipeline;
  readonly camera: Camera;
  /** The action that each key holds down, by `KeyboardEvent.code`. */
  readonly controls?: Readonly<Record<string, string>>;
  /** Numbers that a person can judge. The engine adds `rng` and `things`. */
  readings?(read: <Value>(reader: Reader<Value>) => Value): Readings;
}
