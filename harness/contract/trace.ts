// Value tracing: what `explain` asks of a run of an instrumented bundle, and what it gets back.
//
// A site is an expression in the bundle, and has a number. A stream is a site as one chain of calls
// reaches it, and has a key. An event is one evaluation in a stream.

/** The globals that an instrumented bundle calls. */
export const TRACE_GLOBALS = {
  /** `(site, value)`: gives the value to use. */
  read: '$samesimRead',
  /** `(site, value)`: for what `+=` or `++` is about to read. True if `fed()` must be stored there first. */
  peek: '$samesimPeek',
  fed: '$samesimFed',
  /** `(site)`: before a call or a write. */
  enter: '$samesimEnter',
  /** As `enter`, and nothing is traced inside. */
  enterQuietly: '$samesimEnterQuietly',
  /** `(site, entered, result)`: after it. Gives the result to use. */
  leave: '$samesimLeave',
  /** `(site, item)`: a function's body begins. A callback's item is its first argument. */
  arrive: '$samesimArrive',
  /** `(site, item)`: a loop takes its next item. */
  turn: '$samesimTurn',
} as const;

/** Everything that was put into the bundle stands between these. */
export const INSERTION = { start: ' /*{samesim*/', end: '/*samesim}*/' } as const;

export interface TraceRequest {
  /** What is made the same in every run. */
  pins?: ('randomness' | 'clocks')[];
  /** Logs the events of whole steps, from this one on, until there are enough. */
  logFromStep?: number;
  /** Logs only these streams. */
  logKeys?: number[];
  /** Streams that stay out of `stepHashes`. */
  maskedKeys?: number[];
  feeds?: Stream[];
  /** The run fails after this many events, since a fed value can make a loop endless. */
  mostEvents?: number;
  /** Stops the code that only a variation runs, for good, after this many calls and writes. */
  cutAfter?: number;
  /** Notes the order in which promises settle, or forces one that was noted. */
  order?: 'record' | Completion[];
  /** Watches calls into and out of WASM. It needs no instrumented bundle. */
  boundary?: BoundaryRequest;
}

/** A stream's values as text, in order, each with its step. Loading and `create()` are step 0. */
export interface Stream {
  key: number;
  steps: number[];
  values: string[];
}

/** Promises are numbered as they are made. */
export type Completion = [promise: number, step: number];

export interface TraceResult {
  eventCount: number;
  /** A hash of each step's events, from 0. 32 bits each, in base64. */
  stepHashes: string;
  log: EventLog;
  /** The calls and writes of the code that only a variation runs. */
  asideCount: number;
  /** The last of them, with `cutAfter`. */
  cut?: Cut;
  order?: Completion[];
  /** Absent if no WASM ran. */
  boundary?: BoundaryResult;
}

export interface EventLog {
  keys: number[];
  steps: number[];
  values: string[];
  /** By key: the site, and then the calls that led to it. */
  stacks: Record<number, number[]>;
  /** The first step that it lacks, if it became full. */
  endStep?: number;
}

export interface Cut {
  step: number;
  value: string;
  stack: number[];
  /** Those of `stack` that the sim runs too. */
  sharedSites: number[];
}

export interface BoundaryRequest {
  /** Lists this step's crossings. */
  listStep?: number;
  /** Gives the memory as it was after the listed crossing of this index. */
  dumpIndex?: number;
}

export interface BoundaryResult {
  /** Over every crossing, and the memory at the run's end. */
  hash: number;
  crossings: Crossing[];
  /** Up to a limit, in base64. */
  memory?: string;
}

export interface Crossing {
  /** `end` stands for the step's end, after the hooks of a variation. */
  kind: 'import' | 'export' | 'end';
  /** Such as `env.now`. */
  name: string;
  /** Such as `(1, 2) gave 3`. */
  values: string;
  /** Of the memory after it. */
  memoryHash: number;
  stack: string;
}
