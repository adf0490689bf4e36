import type { EntityId, Value } from '../../contract/scene.ts';
import { quote } from '../../system/words.ts';
import { EarlyExit } from '../errors.ts';

export const VALUE_TYPES = ['f32', 'f64', 'i64', 'u64'] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

const SPACE = 32;
const ZERO = 48;
const HEX_DIGITS = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);
const bits = new DataView(new ArrayBuffer(8));
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/**
 * Reads one message word by word, straight from its bytes, since there is one for every entity at
 * every step.
 */
export class Words {
  private readonly bytes: Uint8Array;
  private readonly start: number;
  private readonly end: number;
  private at: number;

  constructor(bytes: Uint8Array, start: number, end: number) {
    this.bytes = bytes;
    this.start = this.at = start;
    this.end = end;
  }

  choice<Word extends string>(choices: readonly Word[]): Word {
    for (const word of choices) {
      let matched = 0;
      while (matched < word.length && this.bytes[this.at + matched] === word.charCodeAt(matched))
        matched++;
      if (matched === word.length && this.pass(matched)) return word;
    }
    return this.refuse(`one of ${choices.join(', ')}`);
  }

  value(type: ValueType): Value {
    const digits = type === 'f32' ? 8 : 16;
    let seen = 0;
    for (let offset = 0; offset < digits; offset += 8) {
      let word = 0;
      for (let at = this.at + offset, last = at + 8; at < last; at++) {
        const digit = HEX_DIGITS[this.bytes[at] ?? 0]!;
        seen |= digit;
        word = (word << 4) | digit;
      }
      bits.setInt32(offset / 2, word);
    }
    if (seen < 0 || !this.pass(digits)) this.refuse(`${digits} hex digits`);
    if (type === 'f32') return bits.getFloat32(0);
    if (type === 'f64') return bits.getFloat64(0);
    return type === 'i64' ? bits.getBigInt64(0) : bits.getBigUint64(0);
  }

  count(): number {
    const space = this.bytes.subarray(this.at, this.end).indexOf(SPACE);
    const length = space === -1 ? this.end - this.at : space;
    const count = this.wholeNumber(this.at + length) ?? this.refuse('a whole number');
    this.pass(length);
    return count;
  }

  /**
   * The rest of the message: a number if it is one that JavaScript holds exactly, and else text.
   */
  id(): EntityId {
    return this.wholeNumber(this.end) ?? this.text('an id');
  }

  text(what: string): string {
    if (this.at >= this.end) this.refuse(what);
    try {
      return decoder.decode(this.bytes.subarray(this.at, this.end));
    } catch {
      return this.refuse(`${what} in UTF-8`);
    }
  }

  rest(): Uint8Array {
    return this.bytes.subarray(this.at, this.end);
  }

  finish(): void {
    if (this.at <= this.end) this.refuse('the end of the line');
  }

  refuse(expected: string): never {
    const line = new TextDecoder().decode(
      this.bytes.subarray(this.start, Math.min(this.end, this.start + 200)),
    );
    throw new EarlyExit(
      `sent ${quote(`@samesim ${line}`)}, which needs ${expected} at byte ${Math.min(this.at, this.end) - this.start + 10}. ` +
        'Write each message whole, as docs/reference/native.md gives it.',
    );
  }

  /** Moves past a word of this length, if it ends there. */
  private pass(length: number): boolean {
    const after = this.at + length;
    if (after > this.end || (after < this.end && this.bytes[after] !== SPACE)) return false;
    this.at = after + 1;
    return true;
  }

  private wholeNumber(end: number): number | undefined {
    if (end <= this.at) return undefined;
    let value = 0;
    for (let at = this.at; at < end; at++) {
      const digit = this.bytes[at]! - ZERO;
      if (digit < 0 || digit > 9) return undefined;
      value = value * 10 + digit;
    }
    return Number.isSafeInteger(value) ? value : undefined;
  }
}
