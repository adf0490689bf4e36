import type { Body } from './body.ts';
import type { Data, Id } from './data.ts';
import { message } from './signal.ts';
import type { Kind } from './thing.ts';

/** Commands are data, and apply as one batch at the step's end, in the order given. */
export type Command =
  | { readonly type: 'spawn'; readonly kind: string; readonly state: Data; readonly body?: Body }
  | { readonly type: 'despawn'; readonly id: Id }
  | { readonly type: 'save' | 'restore'; readonly slot: string };

export const Saved = message<{ slot: string }>('saved');

/** `found` is false when the slot is empty, and the world then carries on unchanged. */
export const Restored = message<{ slot: string; found: boolean }>('restored');

export function spawn<State extends Data>(
  kind: Kind<State>,
  state: NoInfer<State>,
  body?: Body,
): Command {
  return { type: 'spawn', kind: kind.name, state, body };
}

/** Despawning a thing that is already gone does nothing. */
export const despawn = (id: Id): Command => ({ type: 'despawn', id });

/** Saves the world as it is after this step's spawns and despawns. `Saved` arrives next step. */
export const save = (slot: string): Command => ({ type: 'save', slot });

/** Puts back everything but the step count. `Restored` arrives next step. */
export const restore = (slot: string): Command => ({ type: 'restore', slot });
