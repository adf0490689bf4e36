import type { Job, Readings } from 'samesim';
import { Rng } from '../math/rng.ts';
import { Restored, Saved, type Command } from '../model/command.ts';
import type { Game } from '../model/game.ts';
import type { ReadableWorld, Reader, Space } from '../model/reader.ts';
import type { Settings, Tier } from '../model/settings.ts';
import type { Signal } from '../model/signal.ts';
import type { Slot } from '../model/stage.ts';
import type { Bodies, System, SystemContext } from '../model/system.ts';
import { applyBatch } from './batch.ts';
import { NO_SOLVER } from './bodies.ts';
import { fold, NOBODY, type Output } from './fold.ts';
import { Mail } from './mail.ts';
import { Pool, type SavedPool } from './pool.ts';
import { withProbes } from './probes.ts';
import { spaceOf } from './space.ts';
import { Things, type SavedThings } from './things.ts';

interface WorldOptions extends Partial<Settings> {
  readonly seed?: number;
  readonly job?: Job;
}

/** What the `save` command keeps. */
export interface Checkpoint {
  rng: Rng;
  things: SavedThings;
  pool: SavedPool;
  mail: Signal[];
  systems: unknown[];
}

/** The whole world, as structured-cloneable data. */
export interface Snapshot extends Checkpoint {
  step: bigint;
  tier: Tier;
  slots: [string, Checkpoint][];
}

/** One running game. Behaviours never see it: they get what they declare, and the fold applies what they return. */
export class World implements ReadableWorld, SystemContext {
  step = 0n;
  input: readonly string[] = [];
  rng: Rng;
  tier: Tier;
  bodies: Bodies = NO_SOLVER;
  readonly game: Game;
  readonly mode: Settings['mode'];
  readonly job: Job;
  readonly commands: Command[] = [];
  readonly mail = new Mail();
  readonly pool = new Pool();
  readonly things: Things;
  readonly space: Space;
  private slots = new Map<string, Checkpoint>();
  private readonly systems: System[] = [];
  /** The pipeline's entries, each bound to this world. */
  private readonly runners: { slot: Slot; run(output: Output): void }[] = [];

  /** The world at step 0: singletons made, and startup's spawns applied. */
  static async create(game: Game, options: WorldOptions = {}): Promise<World> {
    const world = new World(game, options);
    for (const { path, slot, part } of game.pipeline.entries) {
      if (part.type === 'behaviour') {
        const behaviour = withProbes(part, path, world, options.onProbe);
        world.runners.push({ slot, run: (output) => fold(world, behaviour, output) });
      } else {
        const system = await part.start(world);
        world.systems.push(system);
        world.runners.push({ slot, run: () => system.run() });
      }
    }
    world.pool.tick(() => {
      for (const { name, initial } of game.things)
        if (initial !== undefined) world.things.create(name, initial);
    });
    world.tick('startup');
    return world;
  }

  private constructor(
    game: Game,
    { seed = 0, tier = 'high', mode = 'offline', job = async (work) => work() }: WorldOptions,
  ) {
    this.game = game;
    this.rng = Rng.seed(BigInt(seed));
    this.tier = tier;
    this.mode = mode;
    this.job = job;
    this.things = new Things(game.things, this.pool);
    this.space = spaceOf(this.things, this.pool, () => this.bodies);
  }

  /** One fixed step. Offline, it first waits for the jobs requested before it, and returns a promise if there are any. */
  advance(input: readonly string[] = []): Promise<void> | undefined {
    const run = (): undefined => {
      this.step++;
      this.input = input;
      this.mail.turnOver();
      this.tick('update');
    };
    const pending =
      this.mode === 'offline' ? this.systems.flatMap((system) => system.pending?.() ?? []) : [];
    return pending.length > 0 ? Promise.all(pending).then(run) : run();
  }

  /** Folds slots that are on the render clock. Their contracts keep them from changing the world. */
  present(...slots: ('render' | 'ui' | 'audio')[]): Output {
    return this.run(slots);
  }

  read<Value>(reader: Reader<Value>): Value {
    return reader.read(this, NOBODY);
  }

  readings(): Readings {
    return this.game.readings?.((reader) => this.read(reader)) ?? {};
  }

  checkpoint(): Checkpoint {
    const systems = this.systems.map((system) => system.save());
    return {
      rng: this.rng,
      things: this.things.save(),
      pool: this.pool.save(),
      mail: this.mail.save(),
      systems,
    };
  }

  rewind({ rng, things, pool, mail, systems }: Checkpoint): void {
    this.rng = rng;
    this.things.restore(things);
    this.pool.restore(pool);
    this.mail.restore(mail);
    this.systems.forEach((system, index) => system.restore(systems[index]));
  }

  save(): Snapshot {
    return { ...this.checkpoint(), step: this.step, tier: this.tier, slots: [...this.slots] };
  }

  restore(snapshot: Snapshot): void {
    this.rewind(snapshot);
    this.step = snapshot.step;
    this.tier = snapshot.tier;
    this.slots = new Map(snapshot.slots);
  }

  /** Gives back the solver's WASM memory. The world cannot be used afterwards. */
  free(): void {
    for (const system of this.systems) system.free?.();
  }

  private tick(slot: 'startup' | 'update'): void {
    this.pool.tick(() => {
      this.run([slot]);
      const commands = this.commands.splice(0);
      applyBatch(this.things, this.bodies, commands);
      // Sent last, so that no result is saved with the world or wiped by a restore.
      const results = commands.flatMap((command) =>
        'slot' in command ? this.useSlot(command.type, command.slot) : [],
      );
      for (const result of results) this.mail.send(result);
    });
  }

  private useSlot(type: 'save' | 'restore', slot: string): Signal {
    if (type === 'save') {
      this.slots.set(slot, this.checkpoint());
      return Saved.broadcast({ slot });
    }
    const checkpoint = this.slots.get(slot);
    if (checkpoint) this.rewind(checkpoint);
    return Restored.broadcast({ slot, found: checkpoint !== undefined });
  }

  private run(slots: readonly Slot[]): Output {
    const output: Output = { draws: [], sounds: [] };
    for (const runner of this.runners) if (slots.includes(runner.slot)) runner.run(output);
    return output;
  }
}
