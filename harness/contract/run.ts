// One run, and what comes of it. All of it is plain JSON.
import type { Artifact } from './artifact.ts';
import type { ProgramOptions, SceneDefinition } from './definition.ts';
import type { Stamp } from './stamp.ts';
import type { TapResults, Taps } from './taps.ts';

/** Starts a message on a channel that the scene can print to as well. */
export const MESSAGE_MARK = '@samesim-probe ';

export interface RunSpec<Kind extends Artifact = Artifact> extends RunRequest {
  artifact: Kind;
  platform: string;
  /** Takes the place of a longer `--timeout`. */
  timeoutMs?: number;
}

/** The part of a RunSpec that the probe gets. */
export interface RunRequest {
  /** Only loads the scene and gives its definition. So does a run that lacks something that the scene needs. */
  onlyDescribes?: true;
  /** Takes the place of the scene's own. */
  seed?: number;
  /** Plays a game for each of these, in one process or page. `inputs` holds theirs in turn. */
  seeds?: number[];
  /** Plays nothing, and has the scene's `inputs` make up a game's inputs from each of these. */
  inputSeeds?: number[];
  /** Each step's input as JSON, one a line, from step 1. */
  inputs?: string;
  /** The run ends with a stamp at this step, in the place of the scene's last. */
  lastStep?: number;
  /** The clocks must be replaced before the scene loads, and so before its definition is known. */
  time?: 'virtual';
  conditions?: Conditions;
  taps?: Taps;
}

/** The conditions that a library in preload/ carries out in a native program. */
export type PreloadedCondition = 'heap' | 'clock' | 'random' | 'cores' | 'threads' | 'locale';

export const THREAD_ORDERS = ['oldest first', 'newest first', 'main, then newest'] as const;

/** What a variation changes. The platform applies `locale`, `jit` and those that are preloaded, and the probe the rest. */
export interface Conditions {
  seed?: number;
  frames?: number | 'uneven' | 'half-rate';
  audio?: true;
  capture?: true;
  noise?: 'hook' | 'browser';
  lateJobs?: true;
  restore?: 'rollback' | 'late-join' | 'save-only' | 'alias';
  rerun?: true;
  /** In a program, each reading also moves the clock by `tickMs`. */
  clock?: { startMs: number; rate: number; tickMs?: number };
  locale?: { language: string; timeZone: string };
  jit?: 'baseline';
  nudgeMath?: true;
  /** Timers come due as if each step took this long. */
  timers?: { stepMs: number };
  cores?: number;
  /** Disturbs only the steps before this one, so that `explain` can find the disturbance that matters. */
  disturbBeforeStep?: number;
  /** A native scene's own variation: added to its target's arguments and variables. */
  options?: ProgramOptions;
  /** The byte that fills a program's fresh memory, and the order of its addresses. */
  heap?: { fill: number; order: 'rising' | 'falling'; fillsStack?: true };
  /** Seeds what a program gets from the system's randomness. */
  random?: number;
  /** A program's threads run one at a time. */
  threads?: (typeof THREAD_ORDERS)[number];
  /** The system does not randomise where a program's code and stack lie. */
  fixedAddresses?: true;
  /**
   * The one condition in `before` holds until this call of its library, so that `explain` can find the call that matters.
   * With `traceFile`, the program describes the call there and ends.
   */
  split?: { call: number; before: Conditions; traceFile?: string };
}

export type ProbeMessage =
  | { type: 'progress'; step: number }
  | { type: 'capture'; step: number; pngBase64: string }
  | { type: 'loaded'; definition: SceneDefinition }
  /** The run ends here, with only the definition that `loaded` gave. */
  | { type: 'described' }
  | ({ type: 'finished' } & RunYield)
  | { type: 'failed'; failure: ProbeFailure };

/** A finished run has one of these. */
export interface RunYield {
  result?: RunResult;
  /** For `seeds`. The last ones are left out if the process could not take another game. */
  games?: GameResult[];
  /** For `inputSeeds`. */
  madeInputs?: string[];
}

/** What is compared of one game among many. */
export interface GameResult<Failed = ProbeFailure> {
  result?: Pick<RunResult, 'trail' | 'stepTrails' | 'idTrail' | 'restoreMismatchStep'>;
  failure?: Failed;
  /** What one more game like it would take. */
  durationMs?: number;
}

export interface ProbeFailure {
  /**
   * `definition`: the scene cannot be used. `rule`: it broke a fingerprint rule. `crash`: it threw or exited.
   * `unapplied`: the run's conditions did not take effect.
   */
  kind: 'definition' | 'rule' | 'crash' | 'unapplied';
  message: string;
  remedy?: string;
  step?: number;
  /** The scene's module failed, before `create()`. */
  isAtLoad?: boolean;
  stack?: string;
  /** As in a result, for the steps before the failure. */
  stepTrails?: string;
}

/**
 * What a scene offers to variations and experiments: its optional hooks, calls of `job()`, listeners for the page's input,
 * and `script` if the sim is JavaScript, whose globals can be replaced.
 */
export type Feature =
  | 'script'
  | 'virtualTime'
  | 'worker'
  | 'state'
  | 'readings'
  | 'render'
  | 'audio'
  | 'hostEvent'
  | 'save'
  | 'restore'
  | 'job'
  | 'inputListener';

export interface PendingTimer {
  /** Such as `setTimeout`. */
  name: string;
  /** Where it was set. */
  stack: string;
}

export interface RunResult extends TapResults {
  stamps: Stamp[];
  /** The trail at the last step. */
  trail: string;
  /** The trail's low 32 bits at every step from 0, little-endian, in base64. */
  stepTrails: string;
  /** For each step at which the ids change: the step, their hash as a set and their hash in order. 32 bits each, in base64. */
  idTrail: string;
  pendingTimers?: PendingTimer[];
  /** What the run did not cover, in words. */
  notices?: string[];
  features: Feature[];
  /** The first step that came out otherwise when it was run again after a restore. */
  restoreMismatchStep?: number;
  /** How many calls each preloaded library answered. */
  preloadedCalls?: Partial<Record<PreloadedCondition, number>>;
}
