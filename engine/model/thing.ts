import type { Pose, Shape } from './body.ts';
import type { Data } from './data.ts';

interface KindOptions<State> {
  /** Gives a thing with no body a transform, which follows its state. */
  pose?(state: State): Pose;
  /** The real bounds of a thing with no body. Without it the thing is a point. */
  shape?(state: State): Shape;
  /** Opts out of the hash and of spatial queries. Everything else that has a transform is hashed. */
  readonly decorative?: boolean;
}

export interface Kind<State extends Data = Data> extends KindOptions<State> {
  readonly name: string;
  /** Only a singleton has one. */
  readonly initial?: State;
}

export interface Singleton<State extends Data> extends Kind<State> {
  readonly initial: State;
}

/** A kind of thing. Write its state as a `type`: an `interface` never counts as plain data. */
export function thing<State extends Data>(
  name: string,
  options: KindOptions<State> = {},
): Kind<State> {
  return { ...options, name };
}

/** A thing that exists exactly once, from before step 0. */
export function singleton<State extends Data>(
  name: string,
  initial: State,
  options: KindOptions<NoInfer<State>> = {},
): Singleton<State> {
  return { ...options, name, initial };
}
