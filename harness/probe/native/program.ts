// This folder runs inside a platform, as part of the probe: no Node or DOM API.
import type { ProgramOptions, SceneDefinition } from '../../contract/definition.ts';
import type { RunRequest } from '../../contract/run.ts';
import type { Kernel } from '../kernel.ts';
import type { RunTracker } from '../tracker.ts';

/** What a native scene's artifact gives the probe, in the place of a scene's own module. */
export interface ProgramModule {
  samesimProgram: ProgramOptions & { definition: SceneDefinition; start: Program };
}

export interface ProgramRun {
  request: RunRequest;
  kernel: Kernel;
  tracker: RunTracker;
}

/** Runs the program to its end. */
export type Program = (streams: ProgramStreams) => Promise<ProgramFailure | undefined>;

/**
 * How a program ended, unless it exited with 0. It continues "the program", as `exited with code 1`
 * does.
 */
export type ProgramFailure = string;

export interface ProgramStreams extends ProgramOptions {
  /** The whole of standard input. */
  input: string;
  /** Takes standard output. False means that the program must be stopped. */
  write(bytes: Uint8Array): boolean;
  /** Takes standard error. */
  print(bytes: Uint8Array): void;
  /** Whether all that the run needs has been written. A main loop never ends by itself. */
  isComplete(): boolean;
  /** Tells the report's reader of something that the run could not check. */
  notice(text: string): void;
}

/** The streams of a run, before its way of reading the output is added. */
export type GivenStreams = Omit<ProgramStreams, 'write' | 'isComplete'>;

/** What the text of Emscripten's script says of how it was built. */
export interface EmscriptenScript {
  /** It is an ES module. */
  isModule: boolean;
  /** The variable from which a script without MODULARIZE takes its options. */
  exportName: string;
  hasThreads: boolean;
  /** PROXY_TO_PTHREAD. */
  hasMainInThread: boolean;
  /** It takes each character of a variable for one byte. */
  hasByteEnv: boolean;
}

/** The files lie in the artifact's `program/`. */
export interface EmscriptenBuild extends EmscriptenScript {
  script: string;
  /** What `--preload-file` made. */
  packages: string[];
}
