// Brings a difference between two runs back, and tries on it each experiment that applies.
import type { Run } from '../judge/evidence.ts';
import { allAgree, identityLabel, isFinished } from '../judge/runs.ts';
import type { Problem } from '../judge/verdict.ts';
import { definitionOf } from '../session/prepare.ts';
import { SceneRuns } from '../session/scene-runs.ts';
import { conclude, concludeGone, type Conclusion } from './conclude.ts';
import type { ExperimentResult, Inquiry } from './experiments/experiment.ts';
import { EXPERIMENTS } from './experiments/index.ts';
import type { Pair } from './explanation.ts';
import { type Lab, tolerate, type Side } from './lab.ts';
import { locate } from './locate.ts';
import { isBetweenBuilds } from './native/builds.ts';
import { findUnsteadySide } from './native/unsteady.ts';
import { rareAttempts, recordDifference } from './recording.ts';

/** For a difference that came twice out of twice. */
const STEADY_ATTEMPTS = 6;

/** Explains a `flaky`, `fragile` or `diverged` finding, whose runs are `reference` and `other`. */
export async function investigate(
  lab: Lab,
  sceneRuns: SceneRuns,
  verdict: Problem,
  step: number,
  [reference, other]: Pair<Run>,
): Promise<Conclusion> {
  const { runs, features } = sceneRuns;
  const definition = definitionOf(sceneRuns.scene);
  const otherScene = await sceneRuns.sceneOf(other);
  const sideOf = (run: Run): Side => ({
    label: labelOf(run, runs),
    platform: run.platform,
    scene: { ...(run === other ? otherScene : sceneRuns.scene), definition },
    conditions: run.conditions,
  });
  const isScript = features.get(reference.platform)?.includes('script') ?? false;
  const explainAlone = (side: Side): Promise<Conclusion> =>
    explainFlaky({
      lab,
      verdict: 'flaky',
      isScript,
      step,
      sides: [
        { ...side, label: `one run on ${side.label}` },
        { ...side, label: 'another' },
      ],
    });
  if (verdict === 'flaky') return explainAlone(sideOf(other));
  const varied =
    other.variation === 'plain'
      ? undefined
      : { variation: other.variation, label: other.case ?? '' };
  const inquiry: Inquiry = {
    lab,
    verdict,
    isScript,
    step,
    varied,
    sides: [sideOf(reference), sideOf(other)],
  };
  const unsteady = isBetweenBuilds(inquiry) && (await findUnsteadySide(lab, inquiry.sides, step));
  if (unsteady) return explainAlone(unsteady);
  // A hook may reach the sim by chance, as a spark does. With its draws replayed it does so at the
  // same step each time.
  const isByChance =
    varied &&
    varied.variation !== 'clock' &&
    !allAgree(runs.filter((run) => run.case === other.case && isFinished(run)));
  const recording = isByChance
    ? await recordDifference(lab, inquiry.sides, STEADY_ATTEMPTS)
    : undefined;
  return explainSteady(
    recording ? { ...inquiry, sides: recording.sides, step: recording.step } : inquiry,
  );
}

async function explainSteady(seen: Inquiry): Promise<Conclusion> {
  const location = await locate(seen.lab, seen.sides, seen.step, STEADY_ATTEMPTS);
  if (!location) return concludeGone(seen);
  return conclude(seen, location, await experiment({ ...seen, step: location.step }));
}

async function explainFlaky(seen: Inquiry): Promise<Conclusion> {
  const { lab } = seen;
  const attempts = rareAttempts(lab);
  const recording = await recordDifference(lab, seen.sides, attempts);
  // A program's experiments bring a difference back themselves, as for a seed that changes once a second.
  if (!recording && seen.isScript) return concludeGone(seen);
  const seenAt = recording ?? seen;
  const found = await experiment({ ...seen, step: seenAt.step, recording });
  if (!recording && !found.cause) return concludeGone(seen);
  const { step } = found.steady ?? seenAt;
  const { sides } = found.steady ?? (found.cause ? seenAt : seen);
  return conclude(
    { ...seen, sides },
    (await locate(lab, sides, step, attempts)) ?? { step },
    found,
  );
}

async function experiment(inquiry: Inquiry): Promise<ExperimentResult> {
  const ruledOut: string[] = [];
  const notTested: string[] = [];
  for (const candidate of EXPERIMENTS.filter((registered) => registered.appliesTo(inquiry))) {
    const result = await tolerate(notTested, () => candidate.run(inquiry));
    ruledOut.push(...(result?.ruledOut ?? []));
    notTested.push(...(result?.notTested ?? []));
    if (result?.cause) return { ...result, ruledOut, notTested };
  }
  return { ruledOut, notTested };
}

function labelOf(run: Run, runs: readonly Run[]): string {
  return (
    identityLabel(run, runs) +
    (run.variation === 'plain' ? '' : ` with ${run.variation} (${run.case})`)
  );
}
