import { LIMITS } from '../../contract/limits.ts';
import type { CallKind, CallResult, Feed, TapResults, TracedCall } from '../../contract/taps.ts';
import type { RunTracker } from '../tracker.ts';

/** Hears of a call and its own result, and gives the result that the scene gets. */
export type Answer = (kind: CallKind, name: string, call: string, own: string) => string;

export class ResultRecorder {
  // A guilty call lies shortly before the divergence, where the run stops, so a long run forgets its oldest calls.
  private older = new Map<string, string>();
  private newer = new Map<string, string>();

  readonly answer: Answer = (kind, name, call, own) => {
    if (this.newer.set(call, own).size >= LIMITS.recordedCalls / 2)
      [this.older, this.newer] = [this.newer, new Map<string, string>()];
    return own;
  };

  result(): TapResults {
    return { results: [...this.older, ...this.newer] };
  }
}

export class ResultFeeder {
  private readonly theirs: Map<string, string>;
  private readonly limit: number;
  private readonly tracker: RunTracker;
  private readonly fed = new Map<string, string>();
  private fedCount = 0;
  private traced: TracedCall | undefined;

  constructor({ results, limit = Infinity }: Feed, tracker: RunTracker) {
    this.theirs = new Map<string, string>(results);
    this.limit = limit;
    this.tracker = tracker;
  }

  readonly answer: Answer = (kind, name, call, own) => {
    const theirs = this.theirs.get(call) ?? own;
    if (theirs === own || this.fedCount >= this.limit) return own;
    this.fed.set(call, theirs);
    if (++this.fedCount === this.limit) {
      this.traced = {
        kind,
        name,
        call,
        results: [own, theirs],
        step: this.tracker.step ?? 0,
        stack: new Error().stack ?? '',
      };
    }
    return theirs;
  };

  result(): TapResults {
    const results: CallResult[] | undefined = this.limit === Infinity ? [...this.fed] : undefined;
    return { results, fedCount: this.fedCount, traced: this.traced };
  }
}
