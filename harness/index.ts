export { doctor, type Diagnosis, type PlatformHealth } from './api/doctor.ts';
export { init, type Initialization, type InitOptions } from './api/init.ts';
export { list, type ListedScene, type SceneList } from './api/list.ts';
export { rebaseline, type RebaselineOptions } from './api/rebaseline.ts';
export { sanity, verify, type VerifyOptions } from './api/verify.ts';
export { UsageError } from './errors.ts';
export { defineScene } from './kit/define-scene.ts';

export type { Identity } from '../platforms/platform.ts';
export type { Failure, NotRun, Run, Settings } from './judge/evidence.ts';
export type { Agreement, Divergence, Finding, Problem, SceneReport, Verdict } from './judge/verdict.ts';
export type { Stamp } from './probe/protocol.ts';
export type * from './probe/scene.ts';
export type { Baseline } from './project/baseline-format.ts';
export type { Options } from './project/project.ts';
export type { BaselineUpdate, RebaselineReport, Report } from './report/report.ts';
export type { Controls, Progress } from './run/workspace.ts';
