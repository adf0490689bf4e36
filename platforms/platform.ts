// A folder here with an index.ts is a platform of that name, whose default export is a `CreatePlatform`.
// A host.ts is built, with the probe, into one file that runs inside the platform. shared/ holds what several use.
import type { Bundle } from '../harness/build/bundle.ts';
import type { ProbeMessage, RunRequest } from '../harness/probe/protocol.ts';
import type { NativeTargetName } from '../harness/probe/scene.ts';

/** `name` differs from the folder's for a platform that the config adds. Wrong `settings` are a UsageError. */
export type CreatePlatform = (name: string, settings: Record<string, unknown>, projectRoot: string) => Platform;

/** What variations need: a real canvas, real input events, another locale, or the optimising compilers turned off. */
export type Capability = 'canvas' | 'input' | 'locale' | 'jit';

export interface Platform {
  name: string;
  capabilities: readonly Capability[];
  /** The builds of a native scene that it can run, best first. The default is `['wasm32']`. Without wasm32 it runs no JavaScript scene. */
  targets?: readonly NativeTargetName[];
  maxParallelRuns?: number;
  /** Gets the platform ready, once a command. Rejects with a PlatformError if it is not there. */
  open(context: PlatformContext): Promise<Session>;
}

export interface PlatformContext {
  /** Every bundle that the session will be asked to run. */
  bundles: readonly Bundle[];
  /** Removed when the command ends. */
  tempFolder: string;
  reportsFolder: string;
  /** Set when `doctor` looks at a platform that nobody asked for, which must then change nothing on a device. */
  isUnasked?: boolean;
  /** Aborts on Ctrl-C and when the command ends. */
  signal: AbortSignal;
}

export interface Session {
  identity: Identity;
  /**
   * Runs the probe once, with nothing left of earlier runs, and settles when that run is gone:
   * soon after its last message, or after `channel.signal` aborts. Rejects if the platform broke.
   */
  run(bundle: Bundle, request: RunRequest, channel: Channel): Promise<void>;
  close(): Promise<void>;
}

export interface Channel {
  /** One message of the probe, as JSON. Each one puts off the deadline. Gives its type, unless it is unreadable or the run is over. */
  message(json: string): ProbeMessage['type'] | undefined;
  /** What the scene printed. */
  output(text: string): void;
  /** Aborts when the run must be stopped. */
  signal: AbortSignal;
}

/** Runs with equal `platform`, `os`, `arch` and `runtime` must agree, or the scene is flaky. */
export interface Identity {
  platform: string;
  /** In Node's words: linux, win32, darwin, android. */
  os: string;
  /** In Node's words: x64, arm64. */
  arch: string;
  /** Such as `Node 20.19.0`. */
  runtime: string;
  /** What emulated the CPU, if anything did. */
  emulated?: string;
  details?: Record<string, string>;
}

/** The platform is missing or broke, through no fault of the scene. */
export class PlatformError extends Error {
  readonly remedy: string | undefined;

  constructor(message: string, remedy?: string) {
    super(message);
    this.remedy = remedy;
  }
}
