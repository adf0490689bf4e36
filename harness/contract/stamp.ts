/**
 * A number, or the text `-0`, or a bigint's digits followed by `n`: JSON carries neither of the
 * last two.
 */
export type StoredReading = number | string;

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
