import type { EntityId } from '../contract/scene.ts';
import type { StoredReading } from '../contract/stamp.ts';
import type { StateDump } from '../contract/taps.ts';
import { toBase64 } from './encoding.ts';

/** Collects one step's whole state, for `explain`. */
export class StateCollector {
  private readonly entityLimit: number;
  private readonly recordBytes: number;
  private readonly ids: EntityId[] = [];
  private readonly skippedIds: EntityId[] = [];
  private readonly chunks: Uint8Array[] = [];
  private dimensions = '';
  private byteCount = 0;

  constructor(recordBytes: number, entityLimit = Infinity) {
    this.recordBytes = recordBytes;
    this.entityLimit = entityLimit;
  }

  readonly entity = (id: EntityId, is2d: boolean): void => {
    if (this.ids.length >= this.entityLimit) return;
    this.ids.push(id);
    this.dimensions += is2d ? '2' : '3';
  };

  readonly skipped = (id: EntityId): void => {
    if (this.skippedIds.length < this.entityLimit) this.skippedIds.push(id);
  };

  chunk(bytes: Uint8Array): void {
    const kept = bytes.slice(0, this.ids.length * this.recordBytes - this.byteCount);
    this.chunks.push(kept);
    this.byteCount += kept.length;
  }

  finish(step: number, readings: Record<string, StoredReading>): StateDump {
    const records = new Uint8Array(this.byteCount);
    this.chunks.reduce((offset, chunk) => (records.set(chunk, offset), offset + chunk.length), 0);
    return {
      step,
      ids: this.ids,
      dimensions: this.dimensions,
      records: toBase64(records),
      readings,
      skipped: this.skippedIds,
    };
  }
}
