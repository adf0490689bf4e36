// Which runs a scene gets: the order of comparison, with a second run wherever one differs.
import type { Platform } from '../../platforms/platform.ts';
import type { Run } from '../judge/evidence.ts';
import { allAgree, isFinished, isFinishedPlain } from '../judge/runs.ts';
import type { VariationName } from '../probe/scene.ts';
import { VARIATIONS } from '../variations/index.ts';
import type { SceneRuns, Varied } from './scene-runs.ts';

export interface Schedule {
  /** The desktop comes first. */
  platforms: readonly Platform[];
  variations: readonly VariationName[];
  repeat: number | undefined;
  seed: number;
}

const CAPABILITY_NEEDS = {
  canvas: 'a real canvas, as chromium has',
  input: 'real input events, as chromium has',
  locale: 'a change of locale, as chromium allows',
  jit: 'control of the JIT, as node has',
};

export async function runSchedule(scene: SceneRuns, schedule: Schedule): Promise<Run[]> {
  const [desktop, ...others] = schedule.platforms.map(({ name }) => name) as [string, ...string[]];
  const desktopRuns = await runPlain(scene, desktop, schedule.repeat ?? 2);
  const reference = desktopRuns.find(isFinished);
  if (!reference) {
    skipRest(scene, schedule, `${desktop} did not finish the scene`);
    return desktopRuns;
  }
  const isSteady = allAgree(desktopRuns.filter(isFinished));
  const otherRuns = await Promise.all(others.map(async (platform) => {
    const runs = await runPlain(scene, platform, schedule.repeat ?? 1);
    const needsSecondRun = isSteady && runs.length === 1 && runs.every(isFinished) && !allAgree([reference, ...runs]);
    return needsSecondRun ? [...runs, await scene.run(platform)] : runs;
  }));
  const plainRuns = [...desktopRuns, ...otherRuns.flat()];
  const cases = schedule.variations.flatMap((variation) => VARIATIONS[variation](schedule.seed).map((item) => ({ ...item, variation })));
  const variedRuns = await Promise.all(cases.map((varied) => runVaried(scene, varied, schedule.platforms, plainRuns)));
  return [...plainRuns, ...variedRuns.flat()];
}

export function skipRest(scene: SceneRuns, { platforms, variations }: Schedule, reason: string): void {
  scene.notRun.push(
    ...platforms.slice(1).map(({ name }) => ({ platform: name, reason, isSceneAtFault: true as const })),
    ...variations.map((variation) => ({ variation, reason })),
  );
}

async function runPlain(scene: SceneRuns, platform: string, count: number): Promise<Run[]> {
  if (!await scene.isAvailable(platform)) return [];
  const some = (length: number): Promise<Run[]> => Promise.all(Array.from({ length }, () => scene.run(platform)));
  // A scene that hangs should cost one timeout, not one for each repeat.
  const first = await some(Math.min(count, 2));
  return first.some(isFinished) ? [...first, ...await some(count - first.length)] : first;
}

async function runVaried(scene: SceneRuns, varied: Varied, platforms: readonly Platform[], plainRuns: readonly Run[]): Promise<Run[]> {
  const { variation, label, capability, obstacle } = varied;
  const skip = (reason: string): Run[] => {
    scene.notRun.push({ variation, case: label, reason });
    return [];
  };
  // The others act through a scene's hooks or JavaScript's globals, so a program would pass them untouched.
  if (scene.isNative && capability !== 'jit') return skip('it cannot reach a native program');
  const able = platforms.filter(({ capabilities }, index) => (capability ? capabilities.includes(capability) : index === 0));
  const platform = able.find(({ name }) => scene.features.has(name))?.name;
  const sceneObstacle = obstacle?.(scene.features.get(platform ?? platforms[0]!.name)!);
  if (sceneObstacle !== undefined) return skip(sceneObstacle);
  if (platform === undefined) return skip(`it needs ${CAPABILITY_NEEDS[capability!]}, and no platform that ran has that`);
  // It is compared with plain runs of its own platform, so that it is not blamed for a difference between platforms.
  const plain = plainRuns.filter((run) => run.platform === platform && isFinishedPlain(run));
  if (!allAgree(plain)) return skip(`plain runs on ${platform} already differ`);

  const first = await scene.run(platform, varied);
  if (!isFinished(first) || allAgree([...plain, first])) return [first];
  return [first, ...await Promise.all([scene.run(platform, varied), scene.run(platform)])];
}
