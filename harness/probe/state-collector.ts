import { LIMITS } from '../contract/limits.ts';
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
  private readonly stateChunks: Uint8Array[] = [];
  private stateByteCount = 0;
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

  readonly stateChunk = (bytes: Uint8Array): void => {
    const kept = bytes.slice(0, LIMITS.dumpedStateBytes - this.stateByteCount);
    this.stateChunks.push(kept);
    this.stateByteCount += kept.length;
  };

  finish(step: number, readings: Record<string, StoredReading>, stateDigest?: string): StateDump {
    const hasState = stateDigest !== undefined && this.stateByteCount > 0;
    return {
      step,
      ids: this.ids,
      dimensions: this.dimensions,
      records: joinAsBase64(this.chunks),
      readings,
      skipped: this.skippedIds,
      ...(hasState && { state: { digest: stateDigest, bytes: joinAsBase64(this.stateChunks) } }),
    };
  }
}

function joinAsBase64(chunks: readonly Uint8Array[]): string {
  const bytes = new Uint8Array(chunks.reduce((total, { length }) => total + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return toBase64(bytes);
}
