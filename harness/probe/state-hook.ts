import type { Sim } from '../contract/scene.ts';
import { show } from '../system/words.ts';
import { DefinitionError, RuleError } from './errors.ts';
import { isThenable, refuseGenerator } from './hooks.ts';
import type { Kernel, TrailHasher } from './kernel.ts';
import { StateEncoder } from './state/encoder.ts';
import { StateError } from './state/format.ts';
import type { ChunkSink, Workspace } from './state/writer.ts';

/** The end of the kernel's memory, after the records and the digest's scratch. */
const WORKSPACE_OFFSET = 96 * 1024;

/** A state up to this size is hashed in one call, since making a hasher would cost more. */
const SMALL_STATE_BYTES = 4096;

export interface StateOptions {
  findsHiddenFields?: boolean;
  copyTo?: ChunkSink;
}

/** Calls a scene's `state()`, and hashes what it returns. */
export class StateHasher {
  private readonly kernel: Kernel;
  private readonly encoder: StateEncoder;
  private readonly start = new Uint8Array(SMALL_STATE_BYTES);
  private firstDigest: bigint | undefined;
  private hasChanged = false;

  constructor(kernel: Kernel, ignore: readonly string[] | undefined) {
    this.kernel = kernel;
    try {
      this.encoder = new StateEncoder(ignore, workspaceIn(kernel));
    } catch (error) {
      throw error instanceof StateError ? new DefinitionError(error.message) : error;
    }
  }

  digest(sim: Sim, { findsHiddenFields, copyTo }: StateOptions = {}): bigint {
    const state = sim.state?.();
    checkIsData(state);
    const { kernel, start } = this;
    let hasher: TrailHasher | undefined;
    let length = 0;
    const sink: ChunkSink = (bytes) => {
      if (length + bytes.length <= SMALL_STATE_BYTES) start.set(bytes, length);
      else (hasher ??= kernel.createXxh64().update(start.subarray(0, length))).update(bytes);
      length += bytes.length;
      copyTo?.(bytes);
    };
    try {
      this.encoder.encode(state, sink, { findsHiddenFields });
    } catch (error) {
      throw error instanceof StateError ? new RuleError(error.message) : error;
    }
    const digest = hasher ? hasher.digest() : kernel.xxh64(start.subarray(0, length));
    this.hasChanged ||= digest !== (this.firstDigest ??= digest);
    return digest;
  }

  notices(): string[] {
    const isStill = this.firstDigest !== undefined && !this.hasChanged;
    return [
      ...(isStill ? ['state() never changes, so it checks nothing. Return the live data'] : []),
      ...this.encoder.notices(),
    ];
  }
}

function checkIsData(state: unknown): void {
  refuseGenerator('state()', state);
  if (isThenable(state))
    throw new RuleError('state() returned a promise, which is no data. Await in step() instead.');
  if (state === undefined || typeof state === 'function')
    throw new RuleError(`state() returned ${show(state)}. Return the sim's data.`);
}

function workspaceIn({ memory, anyNaN }: Kernel): Workspace {
  return {
    bytes: new Uint8Array(memory.buffer, WORKSPACE_OFFSET),
    mayHoldNaN: (length, size) => anyNaN(WORKSPACE_OFFSET, length, size) !== 0,
  };
}
