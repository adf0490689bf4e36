/**
 * A number, or the text `-0`, or a bigint's digits followed by `n`: JSON carries neither of the
 * last two.
 */
export type StoredReading = number | string;

/**
 * A program that prints its own stamps has this in `stepTrails` at every other step, and at a stamp
 * the hash of that stamp alone.
 */
export const UNSEEN_STEP = 0;

export interface Stamp {
  step: number;
  digest: string;
  entities: number;
  skipped: number;
  /** The digest of `state()`, if the scene has it. */
  state?: string;
  trail: string;
  readings: Record<string, StoredReading>;
}
