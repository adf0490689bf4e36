import { DUMP_LIMITS } from '../../contract/limits.ts';

/** The bytes of the last states. Each takes over the buffer of one that has left, so a step makes no garbage. */
export class KeptStates {
  /** Oldest first, and with no step missing between them. */
  readonly states: Uint8Array[] = [];
  private readonly keep: number;
  private heldBytes = 0;
  private next: Uint8Array = new Uint8Array(0);
  private length = 0;

  constructor(keep: number) {
    this.keep = keep;
  }

  begin(): void {
    this.length = 0;
  }

  readonly append = (chunk: Uint8Array): void => {
    const length = this.length + chunk.length;
    if (length > this.next.length) this.grow(length);
    this.next.set(chunk, this.length);
    this.length = length;
  };

  /** Gives the bytes since `begin()`, which last until the next. */
  end(): Uint8Array {
    const state = this.next.subarray(0, this.length);
    const isTooLarge = state.length > DUMP_LIMITS.stateBytes;
    this.states.push(state);
    this.heldBytes += this.next.length;
    let spare: ArrayBufferLike | undefined;
    while (isTooLarge || this.states.length > this.keep || this.heldBytes > DUMP_LIMITS.keptBytes) {
      const oldest = this.states.shift();
      if (!oldest) break;
      spare = oldest.buffer;
      this.heldBytes -= spare.byteLength;
    }
    const isOversized = spare && spare.byteLength > 2 * withRoom(state.length);
    this.next = new Uint8Array(
      spare && !isOversized ? spare : new ArrayBuffer(withRoom(state.length)),
    );
    return state;
  }

  private grow(length: number): void {
    const larger = new Uint8Array(withRoom(length));
    larger.set(this.next.subarray(0, this.length));
    this.next = larger;
  }
}

function withRoom(length: number): number {
  return length + (length >>> 3) + 64;
}
