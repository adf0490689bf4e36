import kernelBytes from 'samesim:kernel';
import xxhash, { type XXHash } from 'xxhash-wasm';

export const FNV_OFFSET_BASIS = 0xcbf29ce484222325n;

export type TrailHasher = XXHash<bigint>;

/**
 * The WASM that does the per-byte work. Offsets are into `memory`, which has 128 KiB and never
 * grows.
 */
export interface Kernel {
  memory: WebAssembly.Memory;
  fnv1a: (hash: bigint, offset: number, length: number) => bigint;
  anyNonFinite32: (offset: number, length: number) => number;
  anyNonFinite64: (offset: number, length: number) => number;
  anyNaN: (offset: number, length: number, floatBytes: number) => number;
  createXxh64: () => TrailHasher;
  xxh64: (bytes: Uint8Array) => bigint;
}

export async function loadKernel(): Promise<Kernel> {
  const [{ instance }, hashes] = await Promise.all([
    WebAssembly.instantiate(kernelBytes),
    xxhash(),
  ]);
  return {
    ...(instance.exports as unknown as Omit<Kernel, 'createXxh64' | 'xxh64'>),
    createXxh64: () => hashes.create64(0n),
    xxh64: (bytes) => hashes.h64Raw(bytes, 0n),
  };
}
