// The monitor's hash. The probe's is in WASM, which a shipped game may lack, or which its content
// security policy may forbid. BigInt is slow, so the bulk is hashed in pairs of 32-bit words.

const PRIME_1 = 0x9e3779b185ebca87n;
const PRIME_2 = 0xc2b2ae3d27d4eb4fn;
const PRIME_3 = 0x165667b19e3779f9n;
const PRIME_4 = 0x85ebca77c2b2ae63n;
const PRIME_5 = 0x27d4eb2f165667c5n;
const STRIPE_BYTES = 32;
const LANE_STARTS = [PRIME_1 + PRIME_2, PRIME_2, 0n, -PRIME_1];
const LANE_ROTATIONS = [1n, 7n, 12n, 18n];

/** XXH64 with seed 0, as 16 hex digits. */
export function xxh64(bytes: Uint8Array): string {
  const { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  let at = length - (length % STRIPE_BYTES);
  let hash = (at > 0 ? hashStripes(view, at) : PRIME_5) + BigInt(length);
  for (; at + 8 <= length; at += 8)
    hash = rotate(hash ^ mix(view.getBigUint64(at, true)), 27n) * PRIME_1 + PRIME_4;
  for (; at + 4 <= length; at += 4)
    hash = rotate(hash ^ (BigInt(view.getUint32(at, true)) * PRIME_1), 23n) * PRIME_2 + PRIME_3;
  for (; at < length; at++)
    hash = rotate(hash ^ (BigInt(view.getUint8(at)) * PRIME_5), 11n) * PRIME_1;
  hash = fold(fold(fold(hash, 33n) * PRIME_2, 29n) * PRIME_3, 32n);
  return hash.toString(16).padStart(16, '0');
}

function hashStripes(view: DataView, end: number): bigint {
  const lanes = LANE_STARTS.map((start, lane) => hashLane(view, lane * 8, end, start));
  const sum = LANE_ROTATIONS.reduce(
    (total, bits, lane) => total + rotate(lanes[lane] ?? 0n, bits),
    0n,
  );
  return lanes.reduce((hash, lane) => wrap((hash ^ mix(lane)) * PRIME_1 + PRIME_4), sum);
}

/** For every fourth word of 64 bits: `lane = rotate(lane + word * PRIME_2, 31) * PRIME_1`. */
function hashLane(view: DataView, from: number, end: number, start: bigint): bigint {
  const { imul } = Math;
  let low = Number(BigInt.asIntN(32, start));
  let high = Number(BigInt.asIntN(32, start >> 32n));
  for (let at = from; at < end; at += STRIPE_BYTES) {
    const word = view.getInt32(at, true);
    const product = imul(word, 0x27d4eb4f);
    const sumLow = (low + product) | 0;
    const carry = ((low & product) | ((low | product) & ~sumLow)) >>> 31;
    const crossed = imul(word, 0xc2b2ae3d) + imul(view.getInt32(at + 4, true), 0x27d4eb4f);
    const sumHigh = (high + carry + crossed + highProduct(word, 0x27d4, 0xeb4f)) | 0;
    const turnedLow = (sumLow << 31) | (sumHigh >>> 1);
    const turnedHigh = (sumHigh << 31) | (sumLow >>> 1);
    low = imul(turnedLow, 0x85ebca87);
    high = imul(turnedLow, 0x9e3779b1) + imul(turnedHigh, 0x85ebca87);
    high = (high + highProduct(turnedLow, 0x85eb, 0xca87)) | 0;
  }
  return (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);
}

/** The upper 32 bits of an unsigned product. The second factor comes in halves of 16 bits. */
function highProduct(word: number, upper: number, lower: number): number {
  const { imul } = Math;
  const first = (imul(word >>> 16, lower) + (imul(word & 0xffff, lower) >>> 16)) | 0;
  const second = (imul(word & 0xffff, upper) + (first & 0xffff)) | 0;
  return (imul(word >>> 16, upper) + (first >>> 16) + (second >>> 16)) | 0;
}

function mix(word: bigint): bigint {
  return wrap(rotate(word * PRIME_2, 31n) * PRIME_1);
}

function rotate(value: bigint, bits: bigint): bigint {
  return wrap(value << bits) | (wrap(value) >> (64n - bits));
}

function fold(value: bigint, bits: bigint): bigint {
  return wrap(value) ^ (wrap(value) >> bits);
}

function wrap(value: bigint): bigint {
  return BigInt.asUintN(64, value);
}
