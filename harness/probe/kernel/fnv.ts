// AssemblyScript. scripts/build compiles it to the WASM module that kernel.ts loads.

/** Folds `length` bytes at `start` into a running FNV-1a 64 hash. */
export function fnv1a(hash: u64, start: usize, length: usize): u64 {
  for (const end = start + length; start < end; start++) {
    hash = (hash ^ (<u64>load<u8>(start))) * 0x100000001b3;
  }
  return hash;
}

/** Whether any of the float32 values in `length` bytes at `start` is NaN or infinite. */
export function anyNonFinite32(start: usize, length: usize): bool {
  // Adding one to a full exponent is the only way to carry into the sign bit.
  let carries: u32 = 0;
  for (const end = start + length; start < end; start += 4) {
    carries |= (load<u32>(start) & 0x7f800000) + 0x00800000;
  }
  return carries >>> 31 != 0;
}

/** The same for float64 values, whose exponent lies in the upper word. */
export function anyNonFinite64(start: usize, length: usize): bool {
  let carries: u32 = 0;
  for (const end = start + length; start < end; start += 8) {
    carries |= (load<u32>(start, 4) & 0x7ff00000) + 0x00100000;
  }
  return carries >>> 31 != 0;
}

/** Whether any float of 2, 4 or 8 bytes is NaN. It reads on to a multiple of 32 bytes. */
export function anyNaN(start: usize, length: usize, floatBytes: i32): bool {
  // The lowest bit of each float in 8 bytes.
  const ones = floatBytes == 8 ? <u64>1 : u64.MAX_VALUE / (((<u64>1) << (floatBytes * 8)) - 1);
  const fractionBits = floatBytes == 2 ? 10 : floatBytes == 4 ? 23 : 52;
  const signs = ones << (floatBytes * 8 - 1);
  const fractions = (ones << fractionBits) - ones;
  // Adding a full fraction carries into the sign bit only from a magnitude above infinity's.
  const magnitudes = ~signs;
  let carries: u64 = 0;
  for (const end = start + length; start < end; start += 32) {
    carries |= (load<u64>(start) & magnitudes) + fractions;
    carries |= (load<u64>(start, 8) & magnitudes) + fractions;
    carries |= (load<u64>(start, 16) & magnitudes) + fractions;
    carries |= (load<u64>(start, 24) & magnitudes) + fractions;
  }
  return (carries & signs) != 0;
}
