/** How an entity's seven values are stored for hashing. */
export type Layout = 'f32' | 'f64' | 'fixed' | 'mm';

export type EntityId = number | string;

/** A transform value: a raw Q32.32 bigint in the `fixed` layout, and a number in the others. */
export type Value = number | bigint;

export type PackedValues = Float32Array | Float64Array | BigInt64Array;

export interface PackedOptions {
  /** One id per entity. The default is the entity's position in the order reported. */
  ids?: ArrayLike<EntityId>;
  /** Entities to read. The default is all that the array holds. */
  count?: number;
  /** Array elements from one entity to the next, 7 or more. The default is 7. */
  stride?: number;
}

/** Takes one step's entities, in the engine's own order. */
export interface TransformSink {
  add(id: EntityId, x: Value, y: Value, z: Value, qx: Value, qy: Value, qz: Value, qw: Value): void;
  /** Fills the seven slots as `x, y, 0, angle, 0, 0, 0`. */
  add2d(id: EntityId, x: Value, y: Value, angle: Value): void;
  /** Adds entities that lie packed as `x, y, z, qx, qy, qz, qw`, for instance in WASM memory. */
  addPacked(values: PackedValues, options?: PackedOptions): void;
  /** Reports a decorative entity, which is counted and never hashed. */
  skip(id: EntityId): void;
}

export type Readings = Readonly<Record<string, number | bigint>>;

export interface Frame {
  /** Seconds since the last frame. */
  dt: number;
  /** How far the frame lies from the last step to the next, from 0 up to 1. */
  alpha: number;
  /** Present when capturing. */
  canvas?: HTMLCanvasElement;
}

export type HostEvent =
  | { type: 'key'; key: string }
  | { type: 'click'; x: number; y: number }
  | { type: 'focus'; focused: boolean }
  | { type: 'power'; onBattery: boolean };

/** Stands for background work: calls `work` at once, and delivers its result later. */
export type Job = <Result>(work: () => Result | PromiseLike<Result>) => Promise<Result>;

export interface SceneContext<Params = unknown> {
  seed: number;
  params: Params;
  job: Job;
  /** With `time: 'virtual'`: moves the clocks on, and runs the timers that are due and then one frame. */
  advance: (milliseconds: number) => Promise<void>;
}

/** It needs `transforms`, `state` or `readings`, and may have any of them. */
export interface Sim<Input = unknown, Saved = unknown> {
  /** One fixed step. `input` is the replay's snapshot for it, or undefined without a replay. */
  step(input: Input): unknown;
  transforms?(out: TransformSink): void;
  /** The sim's data as it lies in memory. All of it is hashed at every step, but for `ignore`. */
  state?(): unknown;
  readings?(): Readings;
  render?(frame: Frame): unknown;
  audio?(): unknown;
  hostEvent?(event: HostEvent): unknown;
  /** Returns structured-cloneable data. It is called with no job pending. */
  save?(): Saved | Promise<Saved>;
  restore?(saved: Saved): unknown;
}

export const VARIATION_NAMES = [
  'render',
  'half-rate',
  'sound',
  'capture',
  'noise',
  'jobs',
  'restore',
  'rerun',
  'clock',
  'locale',
  'jit',
  'math',
  'timers',
  'minify',
  'cores',
  'alias',
  'heap',
] as const;

export type VariationName = (typeof VARIATION_NAMES)[number];

/** What `all` stands for. `alias` fails a `save()` that gives the live state, which is allowed. */
export const VARIATIONS_IN_ALL: readonly VariationName[] = VARIATION_NAMES.filter(
  (name) => name !== 'alias',
);

/** What an engine runs in a step, for `samesim index pipeline`. */
export interface PipelineOutline {
  /** Each part's name, in the order in which they run. */
  order: readonly string[];
  signals: readonly {
    name: string;
    /** Whether it arrives in the step after the one that emits it. */
    nextStep?: boolean;
    emitters: readonly string[];
    consumers: readonly string[];
  }[];
}

export interface Scene<Params = unknown, Input = unknown, Saved = unknown> {
  /** Absolute sim steps to stamp, ascending. Step N is the state after N calls of `step()`. */
  steps: readonly number[];
  /** The default is `f32`. */
  layout?: Layout;
  /** The default is 0. */
  seed?: number;
  params?: Params;
  /** A recording to play, relative to the scene's file. */
  replay?: string;
  /** Variations that always run for this scene. */
  variations?: readonly VariationName[];
  /** Unfinished code in this build. No baseline is taken while there is any. */
  holes?: readonly string[];
  /** For the index. No run looks at it. */
  pipeline?: PipelineOutline;
  /** For a sim that needs a DOM: it runs twice there, and not on platforms without one. */
  desktop?: 'node' | 'chromium';
  /** `virtual` is for a game that owns its loop: clocks, timers and frames move only by `advance`. */
  time?: 'real' | 'virtual';
  /** Paths of `state()` that are decoration, such as `**.sprite`. */
  ignore?: readonly string[];
  /** Makes up one step's input. A check does not call it: its input is the replay's, or none. */
  inputs?(random: () => number, step: number): Input;
  create(context: SceneContext<Params>): Sim<Input, Saved> | Promise<Sim<Input, Saved>>;
}

/** What a native scene can be built for. `emscripten`, and `wasm32` for WASI, run wherever JavaScript scenes do. */
export const NATIVE_TARGET_NAMES = [
  'native',
  'native-arm64',
  'win64',
  'emscripten',
  'wasm32',
  'android-arm',
  'android-arm64',
  'android-x86_64',
] as const;

export type NativeTargetName = (typeof NATIVE_TARGET_NAMES)[number];

/** `native:clang` is one more build for the platforms that take `native`. */
export type NativeBuildName = NativeTargetName | `${NativeTargetName}:${string}`;

export interface NativeTarget {
  /**
   * A command, or several, run without a shell in the scene's folder. In its words:
   * - `{out}` is an empty folder for the program, and `{work}` one that is kept between builds;
   * - `{include}` is the folder of samesim.h;
   * - `{flags}` takes the compiler flags of experiments, and `{env:NAME}` is a variable.
   */
  build?: readonly string[] | readonly (readonly string[])[];
  /**
   * The program and its arguments, in which `{lastStep}` and `{seed}` are filled in. The program starts
   * with `{out}/`. Without `build` it is one that exists, as a path from the scene's file or a name on PATH.
   */
  run: readonly string[];
  /** Added to its environment, and filled in as the arguments are. */
  env?: Readonly<Record<string, string>>;
}

/** One way to run a program that must not change its result. */
export interface NativeVariation {
  /** Put after the target's own. */
  args?: readonly string[];
  env?: Readonly<Record<string, string>>;
}

/** A scene that is a program, which reports through samesim.h or its protocol. */
export interface NativeScene extends Omit<
  Scene,
  'create' | 'params' | 'seed' | 'desktop' | 'time' | 'ignore' | 'inputs'
> {
  /** A uint64. The default is 0. */
  seed?: number | bigint;
  native: {
    /** The files and folders that the build reads, from the scene's file. Optional if no target has a `build`. */
    sources?: readonly string[];
    targets: { native: NativeTarget } & Partial<Record<NativeBuildName, NativeTarget>>;
    /** How the program is told to do a variation. */
    variations?: Readonly<Partial<Record<VariationName, NativeVariation>>>;
    /** For a program that prints its own hashes: a regular expression with the groups `step`, `digest` and perhaps `entities`. */
    stamps?: string;
  };
}
