import { Fixed } from '../math/fixed.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Pose, Shape } from '../model/body.ts';
import { idAfter, sealed, type Data, type Id } from '../model/data.ts';
import { toFloatPose, type FloatPose } from '../model/float-pose.ts';
import type { View } from '../model/reader.ts';
import type { Kind } from '../model/thing.ts';
import type { Pool } from './pool.ts';

export interface SavedThings {
  nextId: Id;
  things: { id: Id; kind: string; state: Data; bodyShape?: Shape }[];
}

/** Ids only grow and a Map keeps the order of insertion, so each table is in id order. */
interface Table {
  readonly kind: Kind;
  readonly states: Map<Id, Data>;
  readonly view: View<Data>;
}

/** Every thing's state, and the transform that follows it. */
export class Things {
  nextId = 1 as Id;
  private readonly tables = new Map<string, Table>();
  private readonly records = new Map<Id, { table: Table; bodyShape?: Shape }>();
  private readonly pool: Pool;

  constructor(kinds: readonly Kind[], pool: Pool) {
    this.pool = pool;
    for (const kind of kinds) {
      if (this.tables.has(kind.name))
        throw new Error(
          `The game's things list "${kind.name}" twice. Give each kind its own name.`,
        );
      this.tables.set(kind.name, emptyTable(kind));
    }
  }

  get count(): number {
    return this.records.size;
  }

  table(name: string): Table {
    const table = this.tables.get(name);
    if (!table)
      throw new Error(
        `The kind "${name}" is used, and is not among the game's things. Add it to that list.`,
      );
    return table;
  }

  view<State extends Data>(kind: Kind<State>): View<State> {
    return this.table(kind.name).view as View<State>;
  }

  only<State extends Data>(kind: Kind<State>): State {
    return this.table(kind.name).states.values().next().value as State;
  }

  kindOf(id: Id): Kind | undefined {
    return this.records.get(id)?.table.kind;
  }

  /** Takes the id `nextId`. */
  create(name: string, state: Data, body?: { shape: Shape; pose: FloatPose }): void {
    const table = this.table(name);
    const { kind } = table;
    const id = this.nextId;
    const pose = body?.pose ?? (kind.pose && toFloatPose(kind.pose(state)));
    if (pose) this.pool.create(id, kind.decorative === true, pose);
    this.nextId = idAfter(id, 1);
    table.states.set(id, sealed(state));
    this.records.set(id, { table, bodyShape: sealed(body?.shape) });
    if (pose) this.pool.setRadius(id, radiusOf(this.shapeOf(id)));
  }

  destroy(id: Id): void {
    this.pool.destroy(id);
    this.records.get(id)?.table.states.delete(id);
    this.records.delete(id);
  }

  write(id: Id, state: Data): void {
    const record = this.records.get(id);
    if (!record) throw new Error(`Thing ${id} does not exist, so it has no state to write.`);
    const {
      table: { kind, states },
      bodyShape,
    } = record;
    states.set(id, sealed(state));
    if (bodyShape || !kind.pose) return;
    this.pool.move(id, toFloatPose(kind.pose(state)));
    if (kind.shape) this.pool.setRadius(id, radiusOf(kind.shape(state)));
  }

  /** Where a thing is in the sim, exactly: never where the last frame shows it. */
  poseOf(id: Id): Pose {
    const record = this.records.get(id);
    if (record?.table.kind.pose && !record.bodyShape)
      return record.table.kind.pose(record.table.states.get(id) as Data);
    const { position, rotation } = this.pool.read(id);
    return {
      position: Vec3.fromFloats(position),
      rotation: { ...Vec3.fromFloats(rotation), w: Fixed.fromFloat(rotation.w) },
    };
  }

  shapeOf(id: Id): Shape | undefined {
    const record = this.records.get(id);
    return (
      record && (record.bodyShape ?? record.table.kind.shape?.(record.table.states.get(id) as Data))
    );
  }

  save(): SavedThings {
    const things = [...this.records].map(([id, { table, bodyShape }]) => ({
      id,
      kind: table.kind.name,
      state: table.states.get(id) as Data,
      bodyShape,
    }));
    return { nextId: this.nextId, things };
  }

  restore({ nextId, things }: SavedThings): void {
    this.nextId = nextId;
    this.records.clear();
    for (const { states } of this.tables.values()) states.clear();
    for (const { id, kind, state, bodyShape } of things) {
      const table = this.table(kind);
      table.states.set(id, sealed(state));
      this.records.set(id, { table, bodyShape: sealed(bodyShape) });
    }
  }
}

function emptyTable(kind: Kind): Table {
  const states = new Map<Id, Data>();
  const all = (): { id: Id; state: Data }[] => {
    const things: { id: Id; state: Data }[] = [];
    states.forEach((state, id) => things.push({ id, state }));
    return things;
  };
  return { kind, states, view: { all, get: (id) => states.get(id), count: () => states.size } };
}

function radiusOf(shape: Shape | undefined): number {
  if (!shape) return 0;
  if (shape.type === 'ball') return Fixed.toFloat(shape.radius);
  const { x, y, z } = Vec3.toFloats(shape.half);
  return Math.sqrt(x * x + y * y + z * z);
}
