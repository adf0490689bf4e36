import type { DumpHeader } from '../../contract/dump.ts';
import { DUMP_LIMITS } from '../../contract/limits.ts';

const DIGITS = Uint8Array.from(
  'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/',
  (digit) => digit.charCodeAt(0),
);
/** A multiple of 3, whose digits are few enough to be the arguments of one call. */
const PIECE_BYTES = 6144;

/** `states` are the last steps'. The oldest are left out if the dump would pass its limit. */
export function writeDump(
  header: Omit<DumpHeader, 'steps' | 'states'>,
  checksums: readonly string[],
  inputs: readonly string[],
  states: readonly Uint8Array[],
): string {
  const steps = checksums.map((checksum, index) => `["${checksum}",${inputs[index]}]\n`).join('');
  const kept: string[] = [];
  let room = DUMP_LIMITS.bytes - DUMP_LIMITS.lineLength - steps.length;
  for (const state of [...states].reverse()) {
    const line = `"${toBase64(state)}"\n`;
    if ((room -= line.length) < 0) break;
    kept.push(line);
  }
  const first = JSON.stringify({ ...header, steps: checksums.length, states: kept.length });
  return `${toAscii(first)}\n${steps}${kept.reverse().join('')}`;
}

/** The same JSON, which no encoding on its way to the developer can change. */
export function toAscii(json: string): string {
  return json.replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The language itself has neither base64 nor a text decoder. */
function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    const piece = bytes.subarray(start, start + PIECE_BYTES);
    const codes = new Array<number>(Math.ceil(piece.length / 3) * 4);
    for (let from = 0, to = 0; from < piece.length; from += 3) {
      const triple =
        ((piece[from] ?? 0) << 16) | ((piece[from + 1] ?? 0) << 8) | (piece[from + 2] ?? 0);
      for (let shift = 18; shift >= 0; shift -= 6)
        codes[to++] = DIGITS[(triple >> shift) & 63] ?? 0;
    }
    codes.fill('='.charCodeAt(0), Math.ceil((piece.length * 4) / 3));
    pieces.push(String.fromCharCode(...codes));
  }
  return pieces.join('');
}
