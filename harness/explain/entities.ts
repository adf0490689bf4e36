import type { StateDump } from '../contract/taps.ts';
import { LAYOUT_RULES, SLOTS } from '../probe/layouts.ts';
import type { EntityId, Layout, PackedValues } from '../contract/scene.ts';
import { mapPair, type Pair } from './explanation.ts';

/** The entities of one dumped step. */
export class Entities {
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

  /**
   * The indexes of each entity here and in `other`, if it is there. Ids may be new in every run, as
   * uuids are, and entities are then paired by their order.
   */
  pairWith(other: Entities): Pair<number>[] {
    const canMatchIds =
      this.hasUniqueIds &&
      other.hasUniqueIds &&
      this.ids.some((id) => other.indexOf(id) !== undefined);
    return this.ids.flatMap((id, index): Pair<number>[] => {
      const partner = canMatchIds ? other.indexOf(id) : index;
      return partner === undefined || partner >= other.ids.length ? [] : [[index, partner]];
    });
  }

  distance(index: number, other: Entities, otherIndex: number): number {
    const [here, there] = [this.position(index), other.position(otherIndex)];
    return Math.hypot(here.x - there.x, here.y - there.y, here.z - there.z);
  }

  /** The first slot in which one of these records differs from one of `other`'s. */
  differingSlot(index: number, other: Entities, otherIndex: number): number | undefined {
    for (let slot = 0; slot < SLOTS; slot++) {
      if (!Object.is(this.value(index, slot), other.value(otherIndex, slot))) return slot;
    }
    return undefined;
  }

  hasSameRecords(other: Entities): boolean {
    return this.bytes.equals(other.bytes);
  }

  hasSameRecordsInAnyOrder(other: Entities): boolean {
    const [ours, theirs] = mapPair<Entities, string[]>([this, other], ({ bytes, ids }) => {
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
