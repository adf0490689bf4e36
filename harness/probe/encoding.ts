export const BASE64_DIGITS = new TextEncoder().encode(
  'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/',
);
export const BASE64_PADDING = 0x3d;

export function toHex64(hash: bigint): string {
  return BigInt.asUintN(64, hash).toString(16).padStart(16, '0');
}

/** Written out because no base64 function exists on every platform. */
export function toBase64(bytes: Uint8Array): string {
  const digits = new Uint8Array(Math.ceil(bytes.length / 3) * 4);
  for (let from = 0, to = 0; from < bytes.length; from += 3) {
    const triple = (bytes[from]! << 16) | ((bytes[from + 1] ?? 0) << 8) | (bytes[from + 2] ?? 0);
    for (let shift = 18; shift >= 0; shift -= 6)
      digits[to++] = BASE64_DIGITS[(triple >> shift) & 63]!;
  }
  digits.fill(BASE64_PADDING, Math.ceil((bytes.length * 4) / 3));
  return new TextDecoder().decode(digits);
}
