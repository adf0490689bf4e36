import { LIMITS } from '../../contract/limits.ts';
import type {
  EntityId,
  PackedValues,
  Readings,
  Sim,
  TransformSink,
  Value,
} from '../../contract/scene.ts';
import { formatCount, show } from '../../system/words.ts';
import { RuleError } from '../errors.ts';
import { TOO_MANY_ENTITIES } from '../records.ts';

/**
 * One step as the program reported it. It stands for the sim, so that the ordinary fingerprint and
 * its rules apply.
 */
export class ReportedStep implements Sim {
  // The arrays are kept from step to step, and only their used lengths go back to 0.
  private readonly ids: EntityId[] = [];
  private readonly valueCounts: number[] = [];
  private readonly values: Value[] = [];
  /** Each comes before the single entity of its `index`. */
  private packs: { index: number; values: PackedValues; ids: Uint32Array }[] = [];
  private packBuffer = new ArrayBuffer(0);
  private packOffset = 0;
  private packedCount = 0;
  private entityCount = 0;
  private valueCount = 0;
  private named = new Map<string, Value>();

  get messageCount(): number {
    return this.entityCount + this.packedCount + this.named.size;
  }

  addValue(value: Value): void {
    this.values[this.valueCount++] = value;
  }

  /** Closes an entity of the last 7 or 3 values, or of none if it is skipped. */
  addEntity(id: EntityId, valueCount: number): void {
    this.checkLimit(1);
    this.ids[this.entityCount] = id;
    this.valueCounts[this.entityCount++] = valueCount;
  }

  /** Where the next pack may lie. Earlier ones keep the buffer that they lie in. */
  findRoom(byteCount: number): { buffer: ArrayBuffer; offset: number } {
    if (this.packOffset + byteCount > this.packBuffer.byteLength) {
      this.packBuffer = new ArrayBuffer(2 * this.packBuffer.byteLength + byteCount);
      this.packOffset = 0;
    }
    return { buffer: this.packBuffer, offset: this.packOffset };
  }

  /** Adds entities of 7 values each. The arrays lie where `findRoom` said, and the ids last. */
  addPack(values: PackedValues, ids: Uint32Array): void {
    this.checkLimit(ids.length);
    this.packs.push({ index: this.entityCount, values, ids });
    this.packedCount += ids.length;
    this.packOffset = Math.ceil((ids.byteOffset + ids.byteLength) / 8) * 8;
  }

  addReading(name: string, value: Value): void {
    if (this.named.has(name))
      throw new RuleError(`the reading ${show(name)} was sent twice. Give each a name of its own.`);
    if (this.named.size === LIMITS.readingsPerStep) {
      throw new RuleError(
        `there are more readings than the limit of ${formatCount(LIMITS.readingsPerStep)}. Hash some into one.`,
      );
    }
    this.named.set(name, value);
  }

  /** Makes room for the next step. */
  step(): void {
    this.entityCount = this.valueCount = this.packedCount = this.packOffset = 0;
    this.packs = [];
    this.named = new Map();
  }

  transforms(out: TransformSink): void {
    let index = 0;
    let at = 0;
    for (const pack of this.packs) {
      for (; index < pack.index; index++) at += this.putEntity(out, index, at);
      out.addPacked(pack.values, { ids: pack.ids });
    }
    for (; index < this.entityCount; index++) at += this.putEntity(out, index, at);
  }

  readings(): Readings {
    return Object.fromEntries(this.named);
  }

  /** Its values start at `at`. Gives their count. */
  private putEntity(out: TransformSink, index: number, at: number): number {
    const { values } = this;
    const id = this.ids[index]!;
    const count = this.valueCounts[index]!;
    if (count === 7)
      out.add(
        id,
        values[at]!,
        values[at + 1]!,
        values[at + 2]!,
        values[at + 3]!,
        values[at + 4]!,
        values[at + 5]!,
        values[at + 6]!,
      );
    else if (count === 3) out.add2d(id, values[at]!, values[at + 1]!, values[at + 2]!);
    else out.skip(id);
    return count;
  }

  private checkLimit(count: number): void {
    if (this.entityCount + this.packedCount + count > LIMITS.entitiesPerStep)
      throw new RuleError(TOO_MANY_ENTITIES);
  }
}
