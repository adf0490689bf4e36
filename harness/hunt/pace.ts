/** Short enough for progress to show. */
const LEAST_TARGET_MS = 1500;
const PLAYING_PER_START = 4;
/** Starts can grow slower than they were at first, so a long hunt has longer batches. */
const SHARE_OF_HUNT = 0.1;
const MOST_SHARE_MS = 20_000;
const GROWTH = 16;
/** A batch's inputs are one message, and so are its results. */
const MOST_STEPS = 500_000;
export const MOST_INPUT_LENGTH = 16_000_000;
const MOST_GAMES = 2000;

export interface BatchCost {
  size: number;
  /** The part that grows with the size, on the slowest side: no start of a shared process or page. */
  playingMs: number;
  wallMs: number;
}

/** How many games go into the next batch. What is found does not depend on it. */
export class Pace {
  private readonly mostGames: number;
  private startMs: number | undefined;
  private last: BatchCost | undefined;

  constructor(steps: number, inputLength: number) {
    this.mostGames = Math.min(MOST_GAMES, MOST_STEPS / steps, MOST_INPUT_LENGTH / inputLength);
  }

  nextSize(spentMs: number, leftMs: number): number {
    if (!this.last) return 2;
    const { size, playingMs, wallMs } = this.last;
    const targetMs = Math.max(
      LEAST_TARGET_MS,
      PLAYING_PER_START * (this.startMs ?? 0),
      Math.min(SHARE_OF_HUNT * spentMs, MOST_SHARE_MS),
    );
    const growth = Math.min(GROWTH, targetMs / playingMs, leftMs / wallMs);
    return Math.max(2, Math.floor(Math.min(size * growth, this.mostGames)));
  }

  note(cost: BatchCost): void {
    // Only the first batch runs alone. The others also wait for their turn.
    this.startMs ??= cost.wallMs - cost.playingMs;
    this.last = cost;
  }
}
