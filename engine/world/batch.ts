import type { Command } from '../model/command.ts';
import type { Id } from '../model/data.ts';
import type { Bodies } from '../model/system.ts';
import type { Things } from './things.ts';

type Spawn = Extract<Command, { type: 'spawn' }>;

/** Applies the spawns and despawns among a step's commands, in the order given. */
export function applyBatch(things: Things, bodies: Bodies, commands: readonly Command[]): void {
  for (const command of commands) {
    if (command.type === 'spawn') spawn(things, bodies, command);
    if (command.type === 'despawn') despawn(things, bodies, command.id);
  }
}

function spawn(things: Things, bodies: Bodies, { kind, state, body }: Spawn): void {
  if (things.table(kind).kind.initial !== undefined)
    throw new Error(`"${kind}" is a singleton, so it cannot be spawned.`);
  things.create(kind, state, body && { shape: body.shape, pose: bodies.add(things.nextId, body) });
}

function despawn(things: Things, bodies: Bodies, id: Id): void {
  const kind = things.kindOf(id);
  if (kind?.initial !== undefined)
    throw new Error(`"${kind.name}" is a singleton, so it cannot be despawned.`);
  things.destroy(id);
  bodies.remove(id);
}
