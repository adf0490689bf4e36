import type { Rng } from '../math/rng.ts';
import type { Behaviour, Result, Write } from '../model/behaviour.ts';
import type { Command } from '../model/command.ts';
import type { Data, Id } from '../model/data.ts';
import type { ReadableWorld } from '../model/reader.ts';
import type { Signal } from '../model/signal.ts';
import type { Draw, Sound } from '../render/draw.ts';
import type { Mail } from './mail.ts';
import type { Things } from './things.ts';

/** Where a behaviour's results land. */
interface WritableWorld extends ReadableWorld {
  rng: Rng;
  readonly commands: Command[];
  readonly things: Things;
  readonly mail: Mail;
}

/** What the slots on the render clock give back. */
export interface Output {
  readonly draws: Draw[];
  readonly sounds: Sound[];
}

/** The id given to a behaviour that is on no thing. No thing has it. */
export const NOBODY = 0 as Id;

/** Visits a behaviour's things in id order. Each one's writes land before the next is read. */
export function fold(world: WritableWorld, behaviour: Behaviour, output: Output): void {
  const readers = Object.entries(behaviour.reads);
  const signals: Signal[] = [];
  const visit = (self: Data, id: Id): void => {
    const given: Record<string, unknown> = { id, self };
    for (const [name, reader] of readers) given[name] = reader.read(world, id);
    const result = behaviour.run(given as never);
    writeState(world, behaviour, id, result);
    for (const signal of result.signals ?? []) signals.push(declared(behaviour, signal));
    collect(behaviour, result, output);
  };
  if (behaviour.on) world.things.table(behaviour.on.name).states.forEach(visit);
  else visit(null, NOBODY);
  // Held until now, because a signal is for later behaviours.
  for (const signal of signals) world.mail.send(signal);
}

function writeState(
  world: WritableWorld,
  behaviour: Behaviour,
  id: Id,
  { self, rng, commands }: Result,
): void {
  if (self !== undefined) world.things.write(id, permitted(behaviour, 'self', self));
  if (rng !== undefined) world.rng = permitted(behaviour, 'rng', rng);
  for (const command of commands ?? [])
    world.commands.push(permitted(behaviour, command.type, command));
}

function collect(behaviour: Behaviour, { draws, sounds, signals }: Result, output: Output): void {
  // The ui's `emits` are for its buttons. A message sent by a frame would arrive once a frame, at any frame rate.
  if (signals?.length && behaviour.writes.includes('draws')) {
    throw new Error(
      `"${behaviour.name}" emitted a signal on the render clock. Put the message on a button.`,
    );
  }
  for (const draw of draws ?? []) {
    if (draw.type === 'button') declared(behaviour, draw.message);
    output.draws.push(permitted(behaviour, 'draws', draw));
  }
  for (const sound of sounds ?? []) output.sounds.push(permitted(behaviour, 'sounds', sound));
}

function permitted<Value>({ name, writes }: Behaviour, write: Write, value: Value): Value {
  if (!writes.includes(write))
    throw new Error(`"${name}" wrote ${write} without declaring it. Add '${write}' to its writes.`);
  return value;
}

/** Effect closure is checked on what is declared, so nothing else may be emitted. */
export function declared(
  { name, emits }: Pick<Behaviour, 'name' | 'emits'>,
  signal: Signal,
): Signal {
  if (emits.some((type) => type.name === signal.name)) return signal;
  throw new Error(
    `"${name}" emitted "${signal.name}" without declaring it. Add that signal to its emits.`,
  );
}
