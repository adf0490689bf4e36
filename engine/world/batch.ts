import { Restored, Saved, type Command } from '../model/command.ts';
import type { Id } from '../model/data.ts';
import type { Signal } from '../model/signal.ts';
import type { World } from './world.ts';

/** Applies a step's commands: spawns and despawns in the order given, and then saves and restores. */
export function applyBatch(world: World, commands: readonly Command[]): void {
  for (const command of commands) {
    if (command.type === 'spawn') spawn(world, command);
    if (command.type === 'despawn') despawn(world, command.id);
  }
  // Sent last, so that no result is saved with the world or wiped by a restore.
  const results = commands.flatMap((command) => ('slot' in command ? useSlot(world, command.type, command.slot) : []));
  for (const result of results) world.mail.send(result);
}

function spawn({ things, bodies }: World, { kind, state, body }: Extract<Command, { type: 'spawn' }>): void {
  if (things.table(kind).kind.initial !== undefined) throw new Error(`"${kind}" is a singleton, so it cannot be spawned.`);
  things.create(kind, state, body && { shape: body.shape, pose: bodies.add(things.nextId, body) });
}

function despawn({ things, bodies }: World, id: Id): void {
  const kind = things.kindOf(id);
  if (kind?.initial !== undefined) throw new Error(`"${kind.name}" is a singleton, so it cannot be despawned.`);
  things.destroy(id);
  bodies.remove(id);
}

function useSlot(world: World, type: 'save' | 'restore', slot: string): Signal {
  if (type === 'save') {
    world.slots.set(slot, world.checkpoint());
    return Saved.broadcast({ slot });
  }
  const checkpoint = world.slots.get(slot);
  if (checkpoint) world.rewind(checkpoint);
  return Restored.broadcast({ slot, found: checkpoint !== undefined });
}
