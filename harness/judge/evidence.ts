// What was run and what came out. Reports hold all of it, so that they can be joined and judged
// again.
import type { Identity } from '../contract/platform.ts';
import type { Conditions } from '../contract/run.ts';
import type { Layout, VariationName } from '../contract/scene.ts';
import type { Stamp } from '../contract/stamp.ts';
import type { Baseline } from '../project/baseline-format.ts';

export interface SceneEvidence {
  name: string;
  /** From the project's root. */
  file: string;
  /** Covers every byte that ran. */
  bundleHash: string;
  /**
   * The same for one commit on any machine: it leaves out line endings, and what compilers made.
   * Absent if it equals `bundleHash`.
   */
  sourceHash?: string;
  /** For a native scene: by target, the hash of what its build made. */
  programHashes?: Record<string, string>;
  /**
   * In a merged report: how the builds that the reports ran differ, although their sources agree.
   */
  buildDifference?: string;
  buildNotices?: string[];
  /** Why the scene cannot be used as it is written. The command then exits with 2. */
  unusable?: string;
  /** Absent if the scene did not load. */
  layout?: Layout;
  /** The program prints its own stamps. Their digests are opaque, and no other step is seen. */
  printsStamps?: true;
  holes: string[];
  /**
   * The platforms that must have run, the desktop first. `NAME@OS-ARCH` asks for one on that kind
   * of machine.
   */
  platforms: string[];
  /** The variations that must have run. */
  requiredVariations: VariationName[];
  /** Each case of each variation that was asked for. It must have run, or be in `notRun`. */
  askedCases?: { variation: VariationName; case: string }[];
  runs: Run[];
  notRun: NotRun[];
  /** Reports that should have been merged, and would have held runs of this scene. */
  missingReports?: MissingReport[];
  /** Null if there is none, and absent if none was asked for. */
  baseline?: Baseline | null;
  /** By each run's `trail`: its low 32 bits at every step from 0, little-endian, in base64. */
  stepTrails: Record<string, string>;
  /** By each run's `idTrail`: the steps at which its ids change, with their hashes. */
  idTrails?: Record<string, string>;
}

export interface Run {
  platform: string;
  variation: VariationName | 'plain';
  /** Which of the variation's runs this is, such as `144 fps`. */
  case?: string;
  conditions?: Conditions;
  identity: Identity;
  durationMs: number;
  /** Empty if the run failed. */
  stamps: Stamp[];
  /** The trail at the last step. Absent if the run failed. */
  trail?: string;
  /** Its key in the scene's `idTrails`. */
  idTrail?: string;
  /**
   * Set if an earlier run with this trail has the same ids in another order. Runs with one number
   * agree.
   */
  idOrder?: number;
  restoreMismatchStep?: number;
  notices?: string[];
  failure?: Failure;
  /** Files are from the reports folder. */
  captures?: { step: number; file: string }[];
}

export interface Failure {
  /** `rule` is a fingerprint rule. `platform` is no fault of the scene. */
  kind: 'rule' | 'crash' | 'hang' | 'platform' | 'unapplied';
  message: string;
  step?: number;
  /** The scene's module failed, before `create()`. */
  isAtLoad?: boolean;
  /** Places in the scene's sources, innermost first. */
  stack?: string[];
  /** The last of what the run printed. */
  output?: string;
  remedy?: string;
  /** As in the scene's `stepTrails`, for the steps before the failure. */
  stepTrails?: string;
}

/** A platform, a variation or the comparison with the baseline that did not take place. */
export interface NotRun {
  platform?: string;
  /** In a merged report: the kind of machine that lacked the platform, such as `win32-x64`. */
  machine?: string;
  variation?: VariationName;
  case?: string;
  baseline?: true;
  /** The platform does not run this kind of scene, on any machine. */
  isNotForScene?: true;
  /** The scene or its build is the cause, and not the platform. */
  isSceneAtFault?: true;
  reason: string;
  remedy?: string;
  /** The command to run next, if `doctor` would not help. */
  next?: string;
}

export interface MissingReport {
  message: string;
  /** The command that makes it again. */
  next: string;
}

/** What was asked of the whole command. */
export interface Settings {
  platforms: string[];
  variations: VariationName[];
  /**
   * Named on the command line, or by the config in a run over all scenes: some scene must be able
   * to do each.
   */
  namedVariations: VariationName[];
  /** `all` was asked for in that way: some scene must be able to do one of them. */
  needsAnyVariation?: true;
  repeat?: number;
  seed: number;
  /** Whether results are compared with baselines. */
  baseline: boolean;
  /** The `--config` argument, if there was one. */
  config?: string;
  /** The `--scene-seed` and `--replay` arguments, if there were any. */
  sceneSeed?: number;
  replay?: string;
}
