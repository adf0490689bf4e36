// It compiled against the release's types, and `npm run typecheck` compiles it against today's.
import * as samesim from 'samesim';
import { createRecorder, type Recorder } from 'samesim/recorder';

export type {
  Agreement, Baseline, BaselineUpdate, Cause, Controls, Cure, Diagnosis, Divergence, Drift, EntityId,
  ExplainedScene, ExplainOptions, ExplainReport, Explanation, Failure, Finding, Frame, HostEvent,
  Identity, Initialization, InitOptions, Job, Layout, ListedScene, MergedFrom, MergeOptions,
  MissingReport, NativeScene, NativeTarget, NativeTargetName, NotRun, Options, Origin, PackedOptions,
  PackedValues, PlatformHealth, PreparedAndroidApp, Problem, Progress, Readings, RebaselineOptions,
  RebaselineReport, Report, Run, Scene, SceneContext, SceneList, SceneReport, Scope, Settings, Shard,
  Sim, Stamp, TransformSink, Value, VariationName, Verdict, VerifyOptions,
} from 'samesim';

export const recorder: Recorder<{ left: boolean }> = createRecorder();

export const scene: samesim.Scene<{ pace: number }, { left: boolean }, number> = samesim.defineScene({
  steps: [1],
  params: { pace: 2 },
  create: ({ seed, params, job }) => ({
    step: (input: { left: boolean }) => job(() => (input.left ? seed : params.pace)),
    transforms: (out) => out.add2d('a', 0, 0, 0),
    render: ({ dt, alpha, canvas }) => [dt, alpha, canvas?.width],
    save: () => 1,
    restore: (saved: number) => saved,
  }),
});

export const native = samesim.defineScene({
  steps: [1],
  native: { sources: ['a.c'], targets: { native: { build: ['cc'], run: ['{out}/a'] } } },
});

export async function check(options: samesim.Options & samesim.Controls): Promise<string[]> {
  const { scenes } = await samesim.verify({ ...options, baseline: false, shard: '1/2', reports: 'r' });
  const [{ divergence }] = (await samesim.explain({ scene: 'a', against: 'HEAD' })).scenes;
  const { baselines } = await samesim.rebaseline({ reason: 'r', from: 'f', dropPlatforms: [], prune: true });
  const app = await samesim.prepareAndroid(options);
  return [
    ...scenes.flatMap(({ runs }) => runs.flatMap(({ stamps }) => stamps.map(({ digest }) => digest))),
    ...baselines.map(({ outcome }) => outcome),
    divergence?.cause.summary ?? '',
    app.folder,
    app.apk,
    ...app.leftOut,
    ...app.scenes.map(({ bundleHash }) => bundleHash),
  ];
}
