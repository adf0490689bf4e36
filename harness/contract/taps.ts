// Taps: what `explain` has a run record or replace, and what it gets back.
import type { EntityId, HostEvent } from './scene.ts';
import type { StoredReading } from './stamp.ts';
import type { TraceRequest, TraceResult } from './trace.ts';

export interface Taps {
  stopAtStep?: number;
  dumpSteps?: number[];
  /** Dumps hold only this many entities, from the first on. */
  dumpEntityLimit?: number;
  /** The one of `dumpSteps` whose dump holds `state()` too. */
  dumpStateStep?: number;
  /** Notes the digest of `state()` at every step. */
  recordStateDigests?: true;
  /** Notes the result of every call of these kinds. */
  recordResults?: FunctionKind[];
  feed?: Feed;
  /** Notes every value drawn from randomness and the clocks, by call site. */
  recordDraws?: true;
  /** Gives these call sites their recorded values again. */
  replayDraws?: DrawSite[];
  /** An instrumented bundle does not run without it. */
  trace?: TraceRequest;
}

/**
 * Functions whose results depend on their arguments and on the platform. `math` includes `**` in a
 * bundle built for that.
 */
export type CallKind = 'math' | 'locale' | 'sort';

/** `dateText` is the reading of a date from text, whose calls count as `locale`. */
export type FunctionKind = CallKind | 'dateText';

/** A call, such as `Math.cos(0.5)`, and its result as text. */
export type CallResult = [call: string, result: string];

/** Answers calls with another run's results, wherever they differ from this run's own. */
export interface Feed {
  kinds: FunctionKind[];
  results: CallResult[];
  /**
   * Answers only this many of the differing calls, from the first on, and traces the last of them.
   */
  limit?: number;
}

export interface TracedCall {
  kind: CallKind;
  name: string;
  call: string;
  /** This run's own, and the one that it was fed. */
  results: [string, string];
  step: number;
  stack: string;
}

export interface DrawSite {
  kind: 'random' | 'clock';
  name: string;
  /** The innermost frames in the bundle, which tell callers of a shared helper apart. */
  stack: string;
  values: (number | string)[];
  /** The step of each value. */
  steps: number[];
}

export interface TapResults {
  states?: StateDump[];
  /** From step 0 on, 8 bytes each, little-endian, in base64. */
  stateDigests?: string;
  /**
   * With `recordResults`: the latest calls, up to a limit. With `feed`: those that were answered.
   */
  results?: CallResult[];
  /** How many calls were answered. */
  fedCount?: number;
  traced?: TracedCall;
  /** The run stops early when these reach a limit. */
  draws?: DrawSite[];
  /** The last host events that the noise variation sent. */
  lastEvents?: HostEvent[];
  trace?: TraceResult;
}

export interface StateDump {
  step: number;
  ids: EntityId[];
  /** One character an entity: `2` where `add2d` reported it, else `3`. */
  dimensions: string;
  /** The records as the trail takes them, in base64. */
  records: string;
  readings: Record<string, StoredReading>;
  skipped: EntityId[];
  /** The digest of `state()`, and its bytes up to a limit, in base64. */
  state?: { digest: string; bytes: string };
}
