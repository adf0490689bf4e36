import { formatCount } from '../../system/words.ts';
import { EarlyExit } from '../errors.ts';

const MARK = new TextEncoder().encode('@samesim ');
const AT_SIGN = 64;
const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const LONGEST_MESSAGE_BYTES = 4096;
const NOTHING = new Uint8Array(0);

export interface LineConsumer {
  /** What lies between a mark and the end of its line. */
  message(bytes: Uint8Array, start: number, end: number): void;
  other(bytes: Uint8Array): void;
}

/** Parts the protocol's messages from other output, however the stream is cut into chunks. */
export class LineSplitter {
  private readonly consumer: LineConsumer;
  /** The start of a message, or of what may be a mark. */
  private pending: Uint8Array = NOTHING;

  constructor(consumer: LineConsumer) {
    this.consumer = consumer;
  }

  write(chunk: Uint8Array): void {
    // Only the chunk's first line is copied to what is pending.
    const cut = this.pending.length > 0 ? chunk.indexOf(LINE_FEED) + 1 : 0;
    if (cut > 0) this.split(join(this.pending, chunk.subarray(0, cut)));
    this.split(join(this.pending, chunk.subarray(cut)));
  }

  end(): void {
    if (this.pending.length >= MARK.length)
      throw new EarlyExit(
        'ended in the middle of a message. End each with a line feed, and flush.',
      );
  }

  private split(bytes: Uint8Array): void {
    let at = 0;
    for (;;) {
      const mark = findMark(bytes, at);
      if (mark > at) this.consumer.other(bytes.subarray(at, mark));
      const lineFeed = bytes.indexOf(LINE_FEED, mark);
      if ((lineFeed === -1 ? bytes.length : lineFeed) - mark > LONGEST_MESSAGE_BYTES) {
        throw new EarlyExit(
          `sent a message of more than ${formatCount(LONGEST_MESSAGE_BYTES)} bytes. End each with a line feed.`,
        );
      }
      if (lineFeed === -1) {
        this.pending = mark === bytes.length ? NOTHING : new Uint8Array(bytes.subarray(mark));
        return;
      }
      // Windows' text mode adds a carriage return, and the terminal behind `adb shell` may add
      // another.
      let end = lineFeed;
      while (bytes[end - 1] === CARRIAGE_RETURN) end--;
      this.consumer.message(bytes, mark + MARK.length, end);
      at = lineFeed + 1;
    }
  }
}

/** Where the next mark starts, counting one that the chunk's end cuts short. */
function findMark(bytes: Uint8Array, from: number): number {
  for (let at = bytes.indexOf(AT_SIGN, from); at !== -1; at = bytes.indexOf(AT_SIGN, at + 1)) {
    let matched = 1;
    while (matched < MARK.length && bytes[at + matched] === MARK[matched]) matched++;
    if (matched === MARK.length || at + matched === bytes.length) return at;
  }
  return bytes.length;
}

function join(first: Uint8Array, second: Uint8Array): Uint8Array {
  if (first.length === 0) return second;
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  return joined;
}
