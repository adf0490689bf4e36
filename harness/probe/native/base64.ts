import { BASE64_DIGITS, BASE64_PADDING } from '../encoding.ts';

interface NodeBuffer {
  from(
    buffer: ArrayBufferLike,
    offset: number,
    length: number,
  ): {
    toString(encoding: 'latin1'): string;
    write(text: string, encoding: 'base64'): number;
  };
}

const ZERO_DIGIT = 65;

const { Buffer: nodeBuffer } = globalThis as { Buffer?: NodeBuffer };
let pairValues: Int16Array | undefined;

/** Gives the count of bytes, or -1. `buffer` needs as much room as the digits take. */
export function decodeBase64(base64: Uint8Array, buffer: ArrayBuffer, offset: number): number {
  if (!nodeBuffer) return decodeByPairs(base64, buffer, offset);
  // Node's is six times as quick. It passes over what is no digit, and so comes out short.
  const { length } = base64;
  const text = nodeBuffer.from(base64.buffer, base64.byteOffset, length).toString('latin1');
  const count = nodeBuffer.from(buffer, offset, length).write(text, 'base64');
  const padding = text.endsWith('==') ? 2 : Number(text.endsWith('='));
  return count === (length / 4) * 3 - padding ? count : -1;
}

/** As `decodeBase64`, on any platform. It takes two digits at a time. */
export function decodeByPairs(base64: Uint8Array, buffer: ArrayBuffer, offset: number): number {
  const pairs = (pairValues ??= tabulatePairs());
  const output = new DataView(buffer, offset);
  const { length } = base64;
  if (length === 0 || length % 4 !== 0) return -1;
  const input = new DataView(base64.buffer, base64.byteOffset, length);
  let lastDigits = input.getInt32(length - 4, true);
  let padding = 0;
  for (; padding < 2 && base64[length - 1 - padding] === BASE64_PADDING; padding++)
    lastDigits ^= (BASE64_PADDING ^ ZERO_DIGIT) << (24 - 8 * padding);
  let seen = 0;
  let to = 0;
  for (let from = 0; from < length; from += 4, to += 3) {
    const digits = from === length - 4 ? lastDigits : input.getInt32(from, true);
    const bits = (pairs[digits & 0xffff]! << 12) | pairs[digits >>> 16]!;
    seen |= bits;
    output.setInt32(to, bits << 8);
  }
  return seen < 0 ? -1 : to - padding;
}

/** The 12 bits of each two digits, and -1 for any other two bytes. */
function tabulatePairs(): Int16Array {
  const pairs = new Int16Array(65_536).fill(-1);
  BASE64_DIGITS.forEach((first, high) =>
    BASE64_DIGITS.forEach((second, low) => (pairs[first | (second << 8)] = (high << 6) | low)),
  );
  return pairs;
}
