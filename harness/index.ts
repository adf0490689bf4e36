export { prepareAndroid, type PreparedAndroidApp } from './api/android.ts';
export { bisect, type BisectOptions } from './api/bisect.ts';
export { check, type CheckResult } from './api/check.ts';
export { diff, type DiffOptions } from './api/diff.ts';
export { doctor, type Diagnosis, type PlatformHealth } from './api/doctor.ts';
export { explain, type ExplainOptions } from './api/explain.ts';
export { hunt, type HuntOptions } from './api/hunt.ts';
export * from './api/index-queries.ts';
export { init, type Initialization, type InitOptions } from './api/init.ts';
export { list, type ListedScene, type SceneList } from './api/list.ts';
export { merge, type MergeOptions } from './api/merge.ts';
export { rebaseline, type RebaselineOptions } from './api/rebaseline.ts';
export { sanity, verify, type SanityOptions, type VerifyOptions } from './api/verify.ts';
export { watch, type WatchOptions } from './api/watch.ts';
export { UsageError } from './contract/errors.ts';
export { defineScene } from './kit/define-scene.ts';

export type { Identity } from './contract/platform.ts';
export type { Desync } from './explain/dumps/compare.ts';
export type { ExplainedScene } from './explain/explain-scene.ts';
export type { Cause, Cure, Drift, Explanation } from './explain/explanation.ts';
export type { Found } from './hunt/found.ts';
export type { HuntedScene } from './hunt/hunt-scene.ts';
export type { Movement } from './explain/movement/movement.ts';
export type { BisectedScene } from './hunt/bisect/bisect-scene.ts';
export type { Failure, MissingReport, NotRun, Run, Settings } from './judge/evidence.ts';
export type {
  Agreement,
  Divergence,
  Finding,
  Problem,
  SceneReport,
  Verdict,
} from './judge/verdict.ts';
export type { Shard } from './judge/merge/shard.ts';
export type { Stamp } from './contract/stamp.ts';
export type * from './contract/scene.ts';
export type { Baseline } from './project/baseline-format.ts';
export type { Options } from './project/project.ts';
export type { MergedFrom, Origin, Scope } from './judge/merge/origin.ts';
export type { DiffReport } from './report/diff.ts';
export type { HuntReport } from './report/hunt-report.ts';
export type {
  BaselineUpdate,
  BisectReport,
  ExplainReport,
  RebaselineReport,
  Report,
  Round,
} from './report/report.ts';
export type { Controls, Progress } from './session/controls.ts';
export type { CheckFinding } from './warden/gates/job.ts';
export type { Declaration, IndexedScene, IndexHeader } from './warden/records.ts';
