// This folder runs inside a platform, as part of the probe: no Node or DOM API.
import type { ProgramOptions, SceneDefinition } from '../../contract/definition.ts';

/** What a native scene's artifact gives the probe, in the place of a scene's own module. */
export interface ProgramModule {
  samesimProgram: ProgramOptions & { definition: SceneDefinition; start: Program };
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
}
