import { toHex64 } from './encoding.ts';
import { FNV_OFFSET_BASIS, type Kernel } from './kernel.ts';
import { SLOTS, toMillimetres } from './layouts.ts';
import { CHUNK_RECORDS } from './records.ts';
import type { Layout } from '../contract/scene.ts';

/** The kernel's memory after the record buffer. */
const SCRATCH_OFFSET = CHUNK_RECORDS * SLOTS * 8;

/** One stamp's FNV-1a 64. */
export class Digest {
  private readonly layout: Layout;
  private readonly kernel: Kernel;
  private readonly scratch: BigInt64Array;
  private hash = FNV_OFFSET_BASIS;

  constructor(layout: Layout, kernel: Kernel) {
    this.layout = layout;
    this.kernel = kernel;
    this.scratch = new BigInt64Array(kernel.memory.buffer, SCRATCH_OFFSET, CHUNK_RECORDS * 3);
  }

  /** `records` must lie in the kernel's memory. */
  update(records: Uint8Array): void {
    if (this.layout !== 'mm') {
      this.hash = this.kernel.fnv1a(this.hash, records.byteOffset, records.length);
      return;
    }
    const values = new Float64Array(records.buffer, records.byteOffset, records.length / 8);
    let filled = 0;
    for (let at = 0; at < values.length; at += SLOTS) {
      for (let axis = 0; axis < 3; axis++)
        this.scratch[filled++] = toMillimetres(values[at + axis]!);
    }
    this.hash = this.kernel.fnv1a(this.hash, SCRATCH_OFFSET, filled * 8);
  }

  finish(entities: number): string {
    this.scratch[0] = BigInt(entities);
    return toHex64(this.kernel.fnv1a(this.hash, SCRATCH_OFFSET, 8));
  }
}
