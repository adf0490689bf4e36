import { withoutLabel, type Identity } from '../contract/platform.ts';
import { UNSEEN_STEP, type Stamp } from '../contract/stamp.ts';
import { groupBy } from '../system/lists.ts';
import type { Run, SceneEvidence } from './evidence.ts';
import { compareRunIds } from './ids.ts';
import type { Divergence } from './verdict.ts';

export function isFinished(run: Run): boolean {
  return run.failure === undefined && run.trail !== undefined;
}

export function isFinishedPlain(run: Run): boolean {
  return run.variation === 'plain' && isFinished(run);
}

/** Equal for finished runs exactly when they agree. */
export function resultKey({ trail, stamps, restoreMismatchStep, idOrder }: Run): string {
  const digests = stamps.map(({ step, digest, state }) => `${step}:${digest}:${state}`);
  return `${trail} ${idOrder} ${restoreMismatchStep} ${digests.join()}`;
}

export function identityKey({ identity: { platform, os, arch, runtime } }: Run): string {
  return JSON.stringify([platform, os, arch, runtime]);
}

export function allAgree(runs: readonly Run[]): boolean {
  return new Set(runs.map(resultKey)).size <= 1;
}

/** One of an identity's runs, to describe it by. If any was emulated, it is that one. */
export function representative(runs: readonly [Run, ...Run[]]): Run {
  return runs.find(({ identity }) => identity.emulated) ?? runs[0];
}

/** One run for each identity. */
export function representatives(scenes: readonly SceneEvidence[]): Run[] {
  const runs = scenes.flatMap((scene) => scene.runs);
  return groupBy(runs, identityKey).map(representative);
}

export function machineName({ platform, os, arch }: Identity): string {
  return `${platform}@${os}-${arch}`;
}

/** The NAME of `NAME@OS-ARCH`. */
export function platformOf(expected: string): string {
  return expected.replace(/@.*/s, '');
}

/** Whether `names` has this platform. `node` stands for `node:simd` too. */
export function isAmong(platform: string, names: readonly string[]): boolean {
  return names.includes(platform) || names.includes(withoutLabel(platform));
}

export function ranOn({ identity }: Run, expected: string): boolean {
  return identity.platform === expected || machineName(identity) === expected;
}

/** The shortest name that tells this run's identity from the others'. */
export function identityLabel({ identity }: Run, others: readonly Run[]): string {
  const namesakes = others
    .map((other) => other.identity)
    .filter(({ platform }) => platform === identity.platform);
  const sameMachine = namesakes.filter((other) => machineName(other) === machineName(identity));
  const name = sameMachine.length === namesakes.length ? identity.platform : machineName(identity);
  return sameMachine.every(({ runtime }) => runtime === identity.runtime)
    ? name
    : `${name} (${identity.runtime})`;
}

/** Such as `node ×2, chromium, node with render ×4`. */
export function listRuns(runs: readonly Run[], others: readonly Run[]): string {
  return groupBy(runs, (run) => identityKey(run) + run.variation)
    .map(
      ([run, ...repeats]) =>
        `${identityLabel(run, others)}${run.variation === 'plain' ? '' : ` with ${run.variation}`}${repeats.length > 0 ? ` ×${repeats.length + 1}` : ''}`,
    )
    .join(', ');
}

/** Where the earliest of `differing` parts from `reference`. */
export function findDivergence(
  scene: SceneEvidence,
  reference: Run,
  differing: readonly Run[],
): Divergence & { runs: [number, number] } {
  const candidates = groupBy(differing, resultKey).map(([run]) => {
    const stamp = firstDifferentStamp(scene, reference, run);
    const { reorderedStep } = compareRunIds(scene, reference, run);
    const steps = [
      firstDifferentStep(stepTrailsOf(scene, reference), stepTrailsOf(scene, run)),
      stamp?.step,
      run.restoreMismatchStep,
      reorderedStep,
    ].filter((step) => step !== undefined);
    return { step: steps.length > 0 ? Math.min(...steps) : (run.stamps.at(-1)?.step ?? 0), run };
  });
  const { step, run } = candidates.reduce((earliest, candidate) =>
    candidate.step < earliest.step ? candidate : earliest,
  );
  return divergenceAt(scene, step, [reference, run]);
}

export function divergenceAt(
  scene: SceneEvidence,
  step: number,
  [a, b]: [Run, Run],
): Divergence & { runs: [number, number] } {
  return {
    step,
    ...(scene.printsStamps && betweenStamps(stepTrailsOf(scene, a), stepTrailsOf(scene, b), step)),
    runs: [scene.runs.indexOf(a), scene.runs.indexOf(b)],
  };
}

/** For two runs that print their own stamps and differ at `step`: the last one that both printed before. */
export function betweenStamps(
  a: string,
  b: string,
  step: number,
): Pick<Divergence, 'after' | 'isBetweenStamps'> {
  const both = [Buffer.from(a, 'base64'), Buffer.from(b, 'base64')];
  let after = step - 1;
  while (after >= 0 && !both.every((stepTrails) => wasSeen(stepTrails, after))) after--;
  return { after: after < 0 ? undefined : after, isBetweenStamps: true };
}

/** Such as `first at step 7`, where `exactly` is `first at`. It names an exact step only if that was seen. */
export function describeWhen({ step, after, isBetweenStamps }: Divergence, exactly = 'at'): string {
  if (after !== undefined) return `after step ${after} and by step ${step}`;
  return isBetweenStamps ? `by step ${step}, the first stamp` : `${exactly} step ${step}`;
}

/** As far as the run got. */
export function stepTrailsOf({ stepTrails }: SceneEvidence, { trail, failure }: Run): string {
  return (trail === undefined ? failure?.stepTrails : stepTrails[trail]) ?? '';
}

/** Compares two runs' `stepTrails` at the steps that both saw. */
export function firstDifferentStep(a: string, b: string): number | undefined {
  const [ours, theirs] = [Buffer.from(a, 'base64'), Buffer.from(b, 'base64')];
  const length = Math.min(ours.length, theirs.length);
  for (let at = 0; at < length; at++) {
    if (ours[at] !== theirs[at] && wasSeen(ours, at >> 2) && wasSeen(theirs, at >> 2))
      return at >> 2;
  }
  return undefined;
}

function wasSeen(stepTrails: Buffer, step: number): boolean {
  return step * 4 + 4 <= stepTrails.length && stepTrails.readUInt32LE(step * 4) !== UNSEEN_STEP;
}

function firstDifferentStamp({ printsStamps }: SceneEvidence, a: Run, b: Run): Stamp | undefined {
  const twins = new Map(b.stamps.map((stamp) => [stamp.step, stamp]));
  return a.stamps.find(({ step, trail, digest, state }) => {
    const twin = twins.get(step);
    // A stamp that only one of them printed moves the trail, and is no difference.
    if (printsStamps) return twin !== undefined && digest !== twin.digest;
    return trail !== twin?.trail || digest !== twin.digest || state !== twin.state;
  });
}
