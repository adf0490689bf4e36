// What passes between the harness and the probe. All of it is plain JSON.
import type { Inspected, Inspection } from './inspection.ts';
import type { Layout, NativeTargetName, VariationName } from './scene.ts';

/** Starts a message on a channel that the scene can print to as well. */
export const MESSAGE_MARK = '@samesim-probe ';

export interface RunRequest {
  /** `describe` loads the scene and checks its definition, without creating it. `both` goes on to run it, if it needs no replay or native build. */
  task: 'describe' | 'run' | 'both';
  /** The bundle's file with one input a line. */
  replayFile?: string;
  conditions?: Conditions;
  inspection?: Inspection;
}

/** What a variation changes. The platform applies `locale` and `jit`, and the probe the rest. */
export interface Conditions {
  seed?: number;
  frames?: number | 'uneven' | 'half-rate';
  audio?: true;
  capture?: true;
  noise?: 'hook' | 'browser';
  lateJobs?: true;
  restore?: 'rollback' | 'late-join' | 'save-only';
  rerun?: true;
  clock?: { startMs: number; rate: number };
  locale?: { language: string; timeZone: string };
  jit?: 'baseline';
  nudgeMath?: true;
  /** Leaves the sim alone from this step on, so that `explain` can find the disturbance that matters. */
  calmFromStep?: number;
}

export type ProbeMessage =
  | { type: 'progress'; step: number }
  | { type: 'capture'; step: number; pngBase64: string }
  | { type: 'described'; definition: SceneDefinition; goesOn?: true }
  | { type: 'finished'; result: RunResult }
  | { type: 'failed'; failure: ProbeFailure };

export interface SceneDefinition {
  steps: number[];
  layout: Layout;
  replay?: string;
  variations: VariationName[];
  holes: string[];
  native?: NativeDefinition;
}

export interface NativeDefinition {
  sources: string[];
  /** In decimal. */
  seed: string;
  targets: Partial<Record<NativeTargetName, TargetDefinition>>;
}

export interface TargetDefinition {
  build: string[][];
  run: string[];
}

export interface ProbeFailure {
  /** `definition`: the scene cannot be used. `rule`: it broke a fingerprint rule. `crash`: it threw or exited. */
  kind: 'definition' | 'rule' | 'crash';
  message: string;
  step?: number;
  stack?: string;
  /** As in a result, for the steps before the failure. */
  stepTrails?: string;
}

/** A number, or the text `-0`, or a bigint's digits followed by `n`: JSON carries neither of the last two. */
export type StoredReading = number | string;

export interface Stamp {
  step: number;
  digest: string;
  entities: number;
  skipped: number;
  trail: string;
  readings: Record<string, StoredReading>;
}

/** What a scene offers to variations: its optional hooks, calls of `job()`, and listeners for the page's input. */
export type Feature = 'readings' | 'render' | 'audio' | 'hostEvent' | 'save' | 'restore' | 'job' | 'inputListener';

export interface PendingTimer {
  /** Such as `setTimeout`. */
  name: string;
  /** Where it was set. */
  stack: string;
}

export interface RunResult extends Inspected {
  stamps: Stamp[];
  /** The trail at the last step. */
  trail: string;
  /** The trail's low 32 bits at every step from 0, little-endian, in base64. */
  stepTrails: string;
  /** For each step at which the ids change: the step, their hash as a set and their hash in order. 32 bits each, in base64. */
  idTrail: string;
  pendingTimers?: PendingTimer[];
  features: Feature[];
  /** The first step that came out otherwise when it was run again after a restore. */
  restoreMismatchStep?: number;
}
