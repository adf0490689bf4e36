import { LIMITS } from '../../contract/limits.ts';
import { formatCount } from '../../system/words.ts';
import { createDamageCheck, parseStamp, refuseStamp, type PrintedStamp } from './stamp-pattern.ts';

/** Colours, cursor movements and window titles. */
// eslint-disable-next-line no-control-regex
const TERMINAL_CODES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|\([A-Z])/g;
const PIECE_BYTES = 8192;

/** Finds the stamps in one stream of text, however it is cut into chunks and however long a line. */
export class StampFinder {
  private readonly pattern: RegExp;
  private readonly checkForDamage: (line: string) => void;
  private readonly take: (stamp: PrintedStamp) => void;
  private readonly decoder = new TextDecoder();
  private line = '';
  /** 1 once a line's start has been dropped. The character before it keeps `^` from matching. */
  private searchFrom = 0;

  constructor(source: string, take: (stamp: PrintedStamp) => void) {
    this.pattern = new RegExp(source, 'g');
    this.checkForDamage = createDamageCheck(source);
    this.take = take;
  }

  write(bytes: Uint8Array): void {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      const text = this.decoder.decode(bytes.subarray(at, at + PIECE_BYTES), { stream: true });
      text.split(/[\r\n]/).forEach((part, index) => {
        if (index > 0) this.endLine();
        this.line += part;
      });
      if (this.line.length > 2 * LIMITS.printedStampLength) this.shortenLine();
    }
  }

  endLine(): void {
    const line = this.line.replace(TERMINAL_CODES, '');
    const matches = this.search(line);
    if (matches.length === 0 && this.searchFrom === 0) this.checkForDamage(line);
    [this.line, this.searchFrom] = ['', 0];
    for (const match of matches) this.take(parseStamp(match));
  }

  /** Takes the stamps that must be whole by now, and keeps the end, where one may have begun. */
  private shortenLine(): void {
    const line = (this.line = this.line.replace(TERMINAL_CODES, ''));
    const settled = line.length - LIMITS.printedStampLength;
    if (settled <= 0) return;
    let keptFrom = settled;
    for (const match of this.search(line).filter(({ index }) => index < settled)) {
      if (match[0].length > LIMITS.printedStampLength)
        refuseStamp(match[0], `it has over ${formatCount(LIMITS.printedStampLength)} characters`);
      keptFrom = Math.max(keptFrom, match.index + match[0].length);
      this.take(parseStamp(match));
    }
    [this.line, this.searchFrom] = [line.slice(keptFrom - 1), 1];
  }

  private search(line: string): RegExpExecArray[] {
    this.pattern.lastIndex = this.searchFrom;
    return line === '' ? [] : [...line.matchAll(this.pattern)];
  }
}
