/** Starting the processes should be a small part of a batch, and progress should still show. */
const LEAST_TARGET_MS = 1500;
const GROWTH = 8;
/** A batch's inputs are one message, and so are its results. */
const MOST_STEPS = 500_000;
const MOST_INPUT_LENGTH = 16_000_000;
const MOST_GAMES = 2000;

export interface BatchCost {
  size: number;
  /** On its slowest side, without starting up and waiting for a turn, which vary with the load. */
  playingMs: number;
  wallMs: number;
}

/** How many games go into the next batch. What is found does not depend on it. */
export class Pace {
  private readonly mostGames: number;
  private targetMs: number | undefined;
  private last: BatchCost | undefined;

  constructor(steps: number, inputLength: number) {
    this.mostGames = Math.min(MOST_GAMES, MOST_STEPS / steps, MOST_INPUT_LENGTH / inputLength);
  }

  nextSize(leftMs: number): number {
    if (!this.last || !this.targetMs) return 2;
    const { size, playingMs, wallMs } = this.last;
    const growth = Math.min(GROWTH, this.targetMs / playingMs, leftMs / wallMs);
    return Math.max(2, Math.floor(Math.min(size * growth, this.mostGames)));
  }

  note(cost: BatchCost): void {
    // With a large engine, the first batch is nearly all loading.
    this.targetMs ??= Math.max(LEAST_TARGET_MS, 3 * cost.playingMs);
    this.last = cost;
  }
}
