import { LIMITS } from '../../contract/limits.ts';
import { formatMebibytes } from '../../system/words.ts';
import { StateError, TAG } from './format.ts';

/** The bytes are overwritten after the call. */
export type ChunkSink = (bytes: Uint8Array) => void;

/**
 * Where a writer keeps its bytes. WASM can search its own memory far faster than JavaScript can.
 */
export interface Workspace {
  /** Its offset and its length are multiples of 32. */
  bytes: Uint8Array;
  /**
   * May say true in vain. It is asked about the first `length` bytes, as floats of `size` bytes.
   */
  mayHoldNaN(length: number, size: number): boolean;
}

const CHUNK_BYTES = 32 * 1024;
const FLOAT_SIZES: Record<string, number> = { Float16Array: 2, Float32Array: 4, Float64Array: 8 };

/** Writes through one small buffer, so that memory does not grow with the state. */
export class ByteWriter {
  private readonly workspace: Workspace;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  /** Up to here, any tag and number fit. */
  private readonly end: number;
  private sink: ChunkSink | undefined;
  private at = 0;
  private flushed = 0;

  constructor(workspace?: Workspace) {
    this.workspace = workspace ?? { bytes: new Uint8Array(CHUNK_BYTES), mayHoldNaN: () => true };
    const { bytes } = this.workspace;
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.end = bytes.length - 16;
  }

  begin(sink: ChunkSink): void {
    this.sink = sink;
    this.at = this.flushed = 0;
  }

  byte(value: number): void {
    if (this.at > this.end) this.flush();
    this.bytes[this.at++] = value;
  }

  count(value: number): void {
    if (this.at > this.end) this.flush();
    this.view.setUint32(this.at, value, true);
    this.at += 4;
  }

  number(value: number): void {
    if (this.at > this.end) this.flush();
    const { view, at } = this;
    view.setUint8(at, TAG.number);
    if (value === value) view.setFloat64(at + 1, value, true);
    else putNaN64(view, at + 1);
    this.at = at + 9;
  }

  /** UTF-16, since UTF-8 cannot hold a lone surrogate. */
  text(value: string): void {
    this.count(value.length);
    for (let unit = 0; unit < value.length;) {
      if (this.at > this.end) this.flush();
      const { view, end } = this;
      let { at } = this;
      for (; unit < value.length && at <= end; at += 2)
        view.setUint16(at, value.charCodeAt(unit++), true);
      this.at = at;
    }
  }

  raw(source: Uint8Array): void {
    if (this.at + source.length <= this.end) {
      this.bytes.set(source, this.at);
      this.at += source.length;
      return;
    }
    this.flush();
    for (let from = 0; from < source.length; from += this.bytes.length)
      this.emit(source.subarray(from, from + this.bytes.length));
  }

  /** The contents of a typed array or buffer of this `type`, with one NaN for all. */
  elements(source: Uint8Array, type: string): void {
    const size = FLOAT_SIZES[type];
    if (size === undefined) return this.raw(source);
    if (this.at + source.length <= this.end) {
      this.raw(source);
      unifyNaNs(this.view, this.at - source.length, this.at, size);
      return;
    }
    this.flush();
    for (let from = 0; from < source.length; from += this.bytes.length) {
      const chunk = source.subarray(from, from + this.bytes.length);
      this.bytes.set(chunk);
      this.at = chunk.length;
      if (this.workspace.mayHoldNaN(this.at, size)) unifyNaNs(this.view, 0, this.at, size);
      this.flush();
    }
  }

  /** Refuses at once what would take long to pass the limit. */
  expect(byteCount: number): void {
    if (this.flushed + byteCount <= LIMITS.stateBytes) return;
    throw new StateError(
      `takes the state past the limit of ${formatMebibytes(LIMITS.stateBytes)} a step. Return less, or ignore some of it.`,
    );
  }

  flush(): void {
    this.emit(this.bytes.subarray(0, this.at));
    this.at = 0;
  }

  private emit(chunk: Uint8Array): void {
    this.expect(chunk.length);
    this.flushed += chunk.length;
    this.sink?.(chunk);
  }
}

/** NaN's bits differ between processors, and an engine may keep them or not. */
function unifyNaNs(view: DataView, start: number, end: number, size: number): void {
  for (let at = start; at < end; at += size) {
    if (size === 8) {
      if (Number.isNaN(view.getFloat64(at, true))) putNaN64(view, at);
    } else if (size === 4) {
      if ((view.getInt32(at, true) & 0x7fffffff) > 0x7f800000) view.setUint32(at, 0x7fc00000, true);
    } else if ((view.getUint16(at, true) & 0x7fff) > 0x7c00) view.setUint16(at, 0x7e00, true);
  }
}

function putNaN64(view: DataView, at: number): void {
  view.setUint32(at, 0, true);
  view.setUint32(at + 4, 0x7ff80000, true);
}
