import { LIMITS } from '../contract/limits.ts';
import type {
  EntityId,
  Layout,
  PackedOptions,
  PackedValues,
  Sim,
  TransformSink,
  Value,
} from '../contract/scene.ts';
import { formatCount, show } from '../system/words.ts';
import { RuleError } from './errors.ts';
import { copyRecords } from './copy-records.ts';
import { areIds, IdTrail, isId } from './ids.ts';
import type { Kernel } from './kernel.ts';
import { describeRefusal, fieldName, LAYOUT_RULES, SLOTS } from './layouts.ts';
import { measurePacked } from './packed.ts';

/**
 * Records pass through one small buffer at the start of the kernel's memory, so memory does not
 * grow with the world.
 */
export const CHUNK_RECORDS = 1024;

export const TOO_MANY_ENTITIES = `there are more entities than the limit of ${formatCount(LIMITS.entitiesPerStep)} a step. Split the scene.`;

export interface RecordConsumer {
  /** Takes whole records. The bytes are overwritten after the call. */
  chunk(bytes: Uint8Array): void;
  entity?: (id: EntityId, is2d: boolean) => void;
  skipped?: (id: EntityId) => void;
}

type PutRecord = (
  is2d: boolean,
  id: EntityId,
  x: Value,
  y: Value,
  z: Value,
  qx: Value,
  qy: Value,
  qz: Value,
  qw: Value,
) => void;

export interface EntityCounts {
  entities: number;
  skipped: number;
}

/**
 * Turns what a scene's `transforms(out)` reports into records, and refuses what the layout cannot
 * hold.
 */
export class RecordWriter {
  readonly ids = new IdTrail();
  private readonly layout: Layout;
  private readonly kernel: Kernel;
  private readonly slots: PackedValues;
  private readonly put: PutRecord;
  private readonly sink: TransformSink;
  private consumer: RecordConsumer | undefined;
  private buffered = 0;
  private flushed = 0;
  private skipped = 0;
  /** Kept, because a scene may catch the error and carry on with fewer entities. */
  private broken: RuleError | undefined;

  constructor(layout: Layout, kernel: Kernel) {
    this.layout = layout;
    this.kernel = kernel;
    this.slots = new LAYOUT_RULES[layout].ArrayType(kernel.memory.buffer, 0, CHUNK_RECORDS * SLOTS);
    this.put = this.createPut();
    this.sink = this.createSink();
  }

  /** `returned` is what `transforms()` gave back. */
  write(sim: Sim, consumer: RecordConsumer): { counts: EntityCounts; returned: unknown } {
    this.consumer = consumer;
    this.flushed = this.skipped = 0;
    this.ids.beginStep();
    const returned: unknown = sim.transforms?.(this.sink);
    this.checkIsSound();
    this.flush();
    this.consumer = undefined;
    return { counts: { entities: this.flushed, skipped: this.skipped }, returned };
  }

  /** Throws again what the scene may have caught. */
  checkIsSound(): void {
    if (this.broken) throw this.broken;
  }

  private createPut(): PutRecord {
    const { holds, holdsPosition } = LAYOUT_RULES[this.layout];
    const slots = this.slots as Record<number, Value>;
    return (is2d, id, x, y, z, qx, qy, qz, qw) => {
      const consumer = this.consumerFor(id);
      if (!(
        holdsPosition(x) &&
        holdsPosition(y) &&
        holdsPosition(z) &&
        holds(qx) &&
        holds(qy) &&
        holds(qz) &&
        holds(qw)
      )) {
        this.refuseValues(id, [x, y, z, qx, qy, qz, qw], is2d);
      }
      const at = this.buffered * SLOTS;
      slots[at] = x;
      slots[at + 1] = y;
      slots[at + 2] = z;
      slots[at + 3] = qx;
      slots[at + 4] = qy;
      slots[at + 5] = qz;
      slots[at + 6] = qw;
      consumer.entity?.(id, is2d);
      if (++this.buffered === CHUNK_RECORDS) this.flush();
    };
  }

  private createSink(): TransformSink {
    const { put, ids } = this;
    const { zero } = LAYOUT_RULES[this.layout];
    return {
      add: (id, x, y, z, qx, qy, qz, qw, ...extra: unknown[]) => {
        if (extra.length > 0) this.refuseExtra('add(id, x, y, z, qx, qy, qz, qw)', extra);
        put(false, id, x, y, z, qx, qy, qz, qw);
        ids.add(id);
      },
      add2d: (id, x, y, angle, ...extra: unknown[]) => {
        if (extra.length > 0) this.refuseExtra('add2d(id, x, y, angle)', extra);
        put(true, id, x, y, zero, angle, zero, zero, zero);
        ids.add(id);
      },
      addPacked: (values, options, ...extra: unknown[]) => {
        this.refuseExtra('addPacked(values, options)', extra);
        this.addPacked(values, options);
      },
      skip: (id, ...extra: unknown[]) => {
        // As the callback of forEach it gets an index and the collection too.
        if (extra.length > 0 && typeof extra[1] !== 'object') this.refuseExtra('skip(id)', extra);
        this.consumerFor(id).skipped?.(id);
        this.skipped++;
      },
    };
  }

  private addPacked(values: PackedValues, options: PackedOptions = {}): void {
    const { count, stride } = measurePacked(values, options, (reason) => this.refuse(reason));
    const firstIndex = this.flushed + this.buffered;
    this.checkCount(firstIndex + count);
    const isCopyable =
      values instanceof this.slots.constructor &&
      (stride === SLOTS || areIds(options.ids, count)) &&
      this.layout !== 'mm' &&
      !this.consumerFor(0).entity;
    // What the bulk copy leaves, a bad value included, goes one by one, which can name the entity.
    const copied = isCopyable ? this.copyFinite(values, count, stride) : 0;
    for (let index = copied; index < count; index++) {
      const at = index * stride;
      const id = options.ids ? options.ids[index]! : firstIndex + index;
      this.put(
        false,
        id,
        values[at]!,
        values[at + 1]!,
        values[at + 2]!,
        values[at + 3]!,
        values[at + 4]!,
        values[at + 5]!,
        values[at + 6]!,
      );
    }
    if (options.ids) this.ids.addAll(options.ids, count);
  }

  /** Returns how many records it took, stopping at the first chunk with a NaN or an infinity. */
  private copyFinite(values: PackedValues, count: number, stride: number): number {
    const recordBytes = SLOTS * values.BYTES_PER_ELEMENT;
    const anyNonFinite =
      this.layout === 'f32' ? this.kernel.anyNonFinite32 : this.kernel.anyNonFinite64;
    let taken = 0;
    while (taken < count) {
      const batch = Math.min(count - taken, CHUNK_RECORDS - this.buffered);
      const source = values.subarray(taken * stride, (taken + batch - 1) * stride + SLOTS);
      copyRecords(source, stride, this.slots, this.buffered * SLOTS);
      if (this.layout !== 'fixed' && anyNonFinite(this.buffered * recordBytes, batch * recordBytes))
        break;
      taken += batch;
      this.buffered += batch;
      if (this.buffered === CHUNK_RECORDS) this.flush();
    }
    return taken;
  }

  private flush(): void {
    this.consumer?.chunk(
      new Uint8Array(
        this.kernel.memory.buffer,
        0,
        this.buffered * SLOTS * this.slots.BYTES_PER_ELEMENT,
      ),
    );
    this.flushed += this.buffered;
    this.buffered = 0;
    this.checkCount(this.flushed);
  }

  private consumerFor(id: unknown): RecordConsumer {
    if (!isId(id)) this.refuse(`an entity's id is ${show(id)}. Use a number or a string.`);
    return (
      this.consumer ??
      this.refuse(
        '`out` was used after transforms() returned. Report every entity before returning, with no await.',
      )
    );
  }

  private checkCount(entities: number): void {
    if (entities > LIMITS.entitiesPerStep) this.refuse(TOO_MANY_ENTITIES);
  }

  private refuseExtra(call: string, extra: unknown[]): void {
    const dropped = extra.find((value) => value !== undefined);
    if (dropped === undefined) return;
    this.refuse(
      `out.${call} got one more argument, ${show(dropped)}, which would not be hashed. Remove it, or report it in readings().`,
    );
  }

  private refuseValues(id: EntityId, values: unknown[], is2d: boolean): never {
    const { holds, holdsPosition } = LAYOUT_RULES[this.layout];
    const slot = values.findIndex((value, index) => !(index < 3 ? holdsPosition : holds)(value));
    this.refuse(
      `entity ${show(id)}, field ${fieldName(slot, is2d)} ${describeRefusal(this.layout, values[slot])}`,
    );
  }

  private refuse(reason: string): never {
    throw (this.broken ??= new RuleError(reason));
  }
}
