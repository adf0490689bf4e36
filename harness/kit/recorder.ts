import { exactJson } from './recording/exact-json.ts';

export interface Recorder<Snapshot = unknown> {
  /**
   * Records the input of the next step, as it is now. It throws, and records nothing, if JSON would
   * change the snapshot.
   */
  record(snapshot: Snapshot): void;
  /** The replay so far, as JSON Lines. Recording can go on afterwards. */
  text(): string;
  /** The number of steps recorded. */
  readonly steps: number;
}

/** Records one action snapshot per step, for a scene's `replay`. */
export function createRecorder<Snapshot = unknown>(): Recorder<Snapshot> {
  const lines = ['{"format":1}\n'];
  return {
    record(snapshot) {
      lines.push(`${exactJson(snapshot, lines.length)}\n`);
    },
    text: () => lines.join(''),
    get steps() {
      return lines.length - 1;
    },
  };
}
