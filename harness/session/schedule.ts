// Which runs a scene gets: the order of comparison, with a second run wherever one differs.
import { PlatformError } from '../contract/errors.ts';
import { DESKTOP, type Capability } from '../contract/platform.ts';
import type { NotRun, Run } from '../judge/evidence.ts';
import { allAgree, isFinished, isFinishedPlain } from '../judge/runs.ts';
import type { Choices } from '../project/project.ts';
import { messageOf } from '../system/errors.ts';
import { settleAll } from '../system/lists.ts';
import type { PreparedScene } from './prepare.ts';
import type { SceneRuns } from './scene-runs.ts';
import { listCases, type Varied } from './variations/index.ts';

export interface Schedule extends Pick<Choices, 'variations' | 'repeat' | 'seed'> {
  /** Rejects if the platform is not there. */
  connect: (platform: string) => Promise<unknown>;
}

const CAPABILITY_NEEDS: Record<Capability, string> = {
  canvas: 'a real canvas, as chromium has',
  input: 'real input events, as chromium has',
  locale: 'a change of locale, as chromium allows',
  jit: 'control of the JIT, as node has',
};

export async function runSchedule(sceneRuns: SceneRuns, schedule: Schedule): Promise<void> {
  const { scene, runs, notRun } = sceneRuns;
  const [desktop = DESKTOP, ...others] = scene.targets.keys();
  runs.push(
    ...(await runPlain(
      sceneRuns,
      desktop,
      scene.definition ? (schedule.repeat ?? 2) : 1,
      schedule,
    )),
  );
  const reference = runs.find(isFinished);
  if (!reference) {
    const reason = scene.definition
      ? `${desktop} did not finish the scene`
      : 'the scene did not load';
    notRun.push(...others.map((platform) => ({ platform, reason, isSceneAtFault: true as const })));
    notRun.push(...schedule.variations.map((variation) => ({ variation, reason })));
    return;
  }
  const isSteady = allAgree(runs.filter(isFinished));
  const otherRuns = await settleAll(
    others.map(async (platform) => {
      const first = await runPlain(sceneRuns, platform, schedule.repeat ?? 1, schedule);
      const needsSecondRun =
        isSteady &&
        first.length === 1 &&
        first.every(isFinished) &&
        !allAgree([reference, ...first]);
      return needsSecondRun ? [...first, await sceneRuns.run(platform)] : first;
    }),
  );
  runs.push(...otherRuns.flat());
  const cases = listCases(schedule.variations, schedule.seed, scene.definition);
  runs.push(...(await settleAll(cases.map((varied) => runVaried(sceneRuns, varied)))).flat());
}

async function runPlain(
  sceneRuns: SceneRuns,
  platform: string,
  count: number,
  schedule: Schedule,
): Promise<Run[]> {
  const absence = await findAbsence(sceneRuns.scene, platform, schedule);
  if (absence) {
    sceneRuns.notRun.push(absence);
    return [];
  }
  const some = (length: number): Promise<Run[]> =>
    settleAll(Array.from({ length }, () => sceneRuns.run(platform)));
  // A scene that hangs should cost one timeout, not one for each repeat.
  const first = await some(Math.min(count, 2));
  return first.some(isFinished) ? [...first, ...(await some(count - first.length))] : first;
}

/** Why the platform cannot run the scene, if its build failed or it is not there. */
async function findAbsence(
  { targets, build }: PreparedScene,
  platform: string,
  { connect }: Schedule,
): Promise<NotRun | undefined> {
  const target = targets.get(platform);
  const failure = target && build.failures.get(target);
  if (failure) return { platform, ...failure, isSceneAtFault: true };
  try {
    await connect(platform);
    return undefined;
  } catch (error) {
    return {
      platform,
      reason: messageOf(error),
      remedy: error instanceof PlatformError ? error.remedy : undefined,
    };
  }
}

async function runVaried(sceneRuns: SceneRuns, varied: Varied): Promise<Run[]> {
  const { variation, label, capability, obstacle } = varied;
  const skip = (reason: string, remedy?: string): Run[] => {
    sceneRuns.notRun.push({ variation, case: label, reason, remedy });
    return [];
  };
  const finished = [...sceneRuns.scene.targets.keys()].filter((name) =>
    sceneRuns.features.has(name),
  );
  const platforms = await Promise.all(finished.map((name) => sceneRuns.session.platform(name)));
  const platform = platforms.find(
    ({ capabilities }) => !capability || capabilities.includes(capability),
  )?.name;
  const sceneObstacle = obstacle?.(sceneRuns.features.get(platform ?? finished[0] ?? '') ?? []);
  if (sceneObstacle !== undefined) return skip(sceneObstacle);
  if (platform === undefined)
    return skip(
      `it needs ${capability && CAPABILITY_NEEDS[capability]}, and no platform that ran has that`,
    );
  // It is compared with plain runs of its own platform, so that it is not blamed for a difference between platforms.
  const plain = sceneRuns.runs.filter((run) => run.platform === platform && isFinishedPlain(run));
  if (!allAgree(plain)) return skip(`plain runs on ${platform} already differ`);

  const first = await sceneRuns.run(platform, varied);
  if (first.failure?.kind === 'unapplied') return skip(first.failure.message, first.failure.remedy);
  if (!isFinished(first) || allAgree([...plain, first])) return [first];
  return [first, ...(await settleAll([sceneRuns.run(platform, varied), sceneRuns.run(platform)]))];
}
