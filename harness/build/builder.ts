import type { Artifact, Target } from '../contract/artifact.ts';
import type { SceneDefinition } from '../contract/definition.ts';
import type { Once } from '../contract/platform.ts';
import type { Project } from '../project/project.ts';
import type { SceneFile } from '../project/scenes.ts';

/** Turns a scene into artifacts. */
export interface Builder {
  /** The platform on which its scenes always run, twice, if that is not the scene's to choose. */
  desktop?: string;
  targetsOf(definition: SceneDefinition | undefined): Target[];
  /** Why a platform that takes only these targets does not run the scene. */
  describeMismatch(platformTargets: readonly Target[]): Obstacle;
  /** Rejects with a UsageError if the scene cannot be used as it is written. */
  build(request: BuildRequest): Promise<Build>;
}

export interface BuildRequest extends BuildOptions {
  scene: SceneFile;
  /** The project's root, or what stands for it. Source maps give paths from here. */
  root: string;
  /** A builder may make more than these. */
  targets: readonly Target[];
  /** Absent for the first build of a scene, which is made to read its definition. */
  loaded?: { definition: SceneDefinition; bundle: Build };
  context: BuildContext;
}

/** How an experiment or a variation changes a build. Each builder takes those that it knows. */
export interface BuildOptions {
  /** For a compiler, in the place of `{flags}`. */
  flags?: readonly string[];
  /** A module to import before the scene. */
  preload?: string;
  /** The source of a function to call in the place of each `**`. */
  powerFunction?: string;
  /** Minifies, or does not if the builder would. */
  flipsMinifying?: true;
  /** Leaves the project's folder as it is. */
  skipsCache?: true;
  /** The scene lies in `copy`, a copy of the folder `original` without its packages. */
  packagesFrom?: { copy: string; original: string };
}

/** What the builds of one check share. */
export interface BuildContext {
  project: Project;
  tempFolder: string;
  /** Aborts when the session ends. */
  signal: AbortSignal;
  /** Does a piece of work once, however many of the check's scenes ask for it. */
  once: Once;
  /** Takes work that no run needs, and does it before the session ends. It must not throw. */
  defer?: (work: () => void) => void;
}

export interface Build {
  artifacts: Map<Target, Artifact>;
  /** The targets that were asked for and could not be built. */
  failures: Map<Target, Obstacle>;
  /** Covers every byte that was built. */
  bundleHash: string;
  /** The same for one commit on any machine. */
  sourceHash: string;
  /** By target, for what a compiler made. */
  programHashes?: Record<string, string>;
  /** The files that are known to have gone in. */
  inputs: string[];
  notices: string[];
}

export interface Obstacle {
  reason: string;
  remedy?: string;
}
