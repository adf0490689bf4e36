import type { StateDump } from '../contract/taps.ts';
import { LAYOUT_RULES, SLOTS } from '../probe/layouts.ts';
import type { EntityId, Layout, PackedValues } from '../contract/scene.ts';
import { mapPair } from './explanation.ts';

/** A dumped state, ready to be read entity by entity. */
export class State {
  readonly dump: StateDump;
  readonly ids: EntityId[];
  private readonly bytes: Buffer;
  private readonly values: PackedValues;
  private indexes: Map<EntityId, number> | undefined;

  constructor(dump: StateDump, layout: Layout) {
    this.dump = dump;
    this.ids = dump.ids;
    // A copy, because a decoded Buffer need not be aligned.
    const { buffer } = new Uint8Array(Buffer.from(dump.records, 'base64'));
    this.bytes = Buffer.from(buffer);
    this.values = new LAYOUT_RULES[layout].ArrayType(buffer);
  }

  get hasUniqueIds(): boolean {
    return this.indexById().size === this.ids.length;
  }

  indexOf(id: EntityId): number | undefined {
    return this.indexById().get(id);
  }

  value(index: number, slot: number): number | bigint {
    return this.values[index * SLOTS + slot]!;
  }

  /** In the scene's units. */
  position(index: number): { x: number; y: number; z: number } {
    const inUnits = (slot: number): number => {
      const value = this.value(index, slot);
      return typeof value === 'bigint' ? Number(value) / 2 ** 32 : value;
    };
    return { x: inUnits(0), y: inUnits(1), z: inUnits(2) };
  }

  /** The first slot in which one of this state's records differs from one of `other`'s. */
  differingSlot(index: number, other: State, otherIndex: number): number | undefined {
    for (let slot = 0; slot < SLOTS; slot++) {
      if (!Object.is(this.value(index, slot), other.value(otherIndex, slot))) return slot;
    }
    return undefined;
  }

  hasSameRecords(other: State): boolean {
    return this.bytes.equals(other.bytes);
  }

  hasSameRecordsInAnyOrder(other: State): boolean {
    const [ours, theirs] = mapPair<State, string[]>([this, other], ({ bytes, ids }) => {
      const size = bytes.length / ids.length;
      return ids
        .map((_, index) => bytes.toString('latin1', index * size, (index + 1) * size))
        .sort();
    });
    return ours.length === theirs.length && ours.every((record, index) => record === theirs[index]);
  }

  private indexById(): Map<EntityId, number> {
    return (this.indexes ??= new Map(this.ids.map((id, index) => [id, index])));
  }
}
