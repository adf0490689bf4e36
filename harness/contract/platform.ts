// A folder of platforms/ with an index.ts is a platform of that name, whose default export is a `CreatePlatform`.
// A host.ts there is built, with the probe, into one file that runs inside the platform.
import type { Artifact, Target } from './artifact.ts';
import type { ProbeMessage, RunSpec } from './run.ts';

/** The desktop of JavaScript scenes, which also reads every scene's definition. */
export const DESKTOP = 'node';

/** The desktop of native scenes. */
export const NATIVE_DESKTOP = 'native';

/** `native` of `native:clang`. A platform that runs a scene's labelled build goes by that label too. */
export function withoutLabel(name: string): string {
  return name.replace(/:[^@]*/, '');
}

/** `name` differs from the folder's for a platform that the config adds. Wrong `settings` are a UsageError. */
export type CreatePlatform = (
  name: string,
  settings: Record<string, unknown>,
  projectRoot: string,
) => Platform;

/** What scenes and variations need: a DOM with a real canvas, real input events, another locale, or no optimising compilers. */
export type Capability = 'canvas' | 'input' | 'locale' | 'jit';

export interface Platform {
  name: string;
  /** The artifacts that it takes, best first. */
  targets: readonly Target[];
  capabilities: readonly Capability[];
  maxParallelRuns?: number;
  /** A connection runs only the artifacts that it was opened with, as an app holds only those that it was made with. */
  packsArtifacts?: true;
  /** Gets the platform ready. Rejects with a PlatformError if it is not there. */
  open(context: PlatformContext): Promise<Connection>;
  /** Generates the project of its app, and builds nothing. Gives the project's folder, and where a build will put the app. */
  prepareApp?(context: PlatformContext): Promise<{ folder: string; app: string }>;
  installer?: Installer;
}

export interface Installer {
  /** As in `samesim install NAME`. Platforms that need the same files share one. */
  name: string;
  /** Downloads what is missing, and gives the paths that it made. */
  install(say: (doing: string) => void, signal?: AbortSignal): Promise<string[]>;
}

export interface PlatformContext {
  /** For a platform that packs them: every artifact that the connection will be asked to run. */
  artifacts: readonly Artifact[];
  /** Removed when the session ends. */
  tempFolder: string;
  reportsFolder: string;
  /** Set when `doctor` looks at a platform that nobody asked for, which must then change nothing on a device. */
  isUnasked?: boolean;
  /** Shares a piece of work among the session's platforms. */
  once: Once;
  /** Aborts on Ctrl-C and when the session ends. */
  signal: AbortSignal;
}

/** Gives the result of the first `work` that was handed in under `key`. */
export type Once = <Result>(key: string, work: () => Result) => Result;

/** An open platform. It gets only the kinds of artifact that the platform's targets make. */
export interface Connection<Kind extends Artifact = Artifact> {
  identity: Identity;
  /**
   * Runs the probe once, with nothing left of earlier runs, and settles when that run is gone:
   * soon after its last message, or after `channel.signal` aborts. Rejects if the platform broke.
   */
  run(spec: RunSpec<Kind>, channel: Channel): Promise<void>;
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
