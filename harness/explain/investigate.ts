// Brings a difference between two runs back, and tries on it each experiment that applies.
import type { Run } from '../judge/evidence.ts';
import { allAgree, identityLabel, isFinished } from '../judge/runs.ts';
import type { Problem } from '../judge/verdict.ts';
import { definitionOf } from '../session/prepare.ts';
import type { SceneRuns } from '../session/scene-runs.ts';
import { conclude, concludeGone, type Conclusion } from './conclude.ts';
import type { ExperimentResult, Inquiry } from './experiments/experiment.ts';
import { EXPERIMENTS } from './experiments/index.ts';
import type { Pair } from './explanation.ts';
import { type Lab, tolerate, type Side } from './lab.ts';
import { locate } from './locate.ts';
import { rareAttempts, recordDifference } from './recording.ts';
import { findUnsteadySide } from './unsteady.ts';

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
  const inquiry: Inquiry = {
    lab,
    verdict,
    step,
    sides: [await sideOf(reference, sceneRuns), await sideOf(other, sceneRuns)],
    isScript: sceneRuns.features.get(reference.platform)?.includes('script') ?? false,
    varied:
      other.variation === 'plain'
        ? undefined
        : { variation: other.variation, label: other.case ?? '' },
  };
  if (verdict === 'flaky') return explainFlaky(inquiry, inquiry.sides[1]);

  const repeats = sceneRuns.runs.filter((run) => run.case === other.case && isFinished(run));
  const isByChance = inquiry.varied !== undefined && !allAgree(repeats);
  const unsteady = await findUnsteadySide(inquiry, !isByChance);
  if (unsteady) return explainFlaky(inquiry, unsteady);
  // The clock's draws are the very thing that its variation changes.
  return explainSteady(
    isByChance && other.variation !== 'clock' ? await withDrawsReplayed(inquiry) : inquiry,
  );
}

async function sideOf(run: Run, sceneRuns: SceneRuns): Promise<Side> {
  const { platform, variation, conditions } = run;
  const varied = variation === 'plain' ? '' : ` with ${variation} (${run.case})`;
  return {
    label: identityLabel(run, sceneRuns.runs) + varied,
    platform,
    scene: { ...(await sceneRuns.sceneOf(run)), definition: definitionOf(sceneRuns.scene) },
    conditions,
  };
}

/** A hook may reach the sim by chance, as a spark does. It then does so at the same step each time. */
async function withDrawsReplayed(inquiry: Inquiry): Promise<Inquiry> {
  const recording = await recordDifference(inquiry.lab, inquiry.sides, STEADY_ATTEMPTS);
  return recording ? { ...inquiry, sides: recording.sides, step: recording.step } : inquiry;
}

async function explainSteady(seen: Inquiry): Promise<Conclusion> {
  const location = await locate(seen.lab, seen.sides, seen.step, STEADY_ATTEMPTS);
  if (!location) return concludeGone(seen);
  return conclude(seen, location, await experiment({ ...seen, step: location.step }));
}

/** Compares `side` with itself. */
async function explainFlaky({ lab, isScript, step }: Inquiry, side: Side): Promise<Conclusion> {
  const sides: Pair<Side> = [
    { ...side, label: `one run on ${side.label}` },
    { ...side, label: 'another' },
  ];
  const seen: Inquiry = { lab, verdict: 'flaky', isScript, step, sides };
  const attempts = rareAttempts(lab);
  const recording = await recordDifference(lab, sides, attempts);
  // A program's experiments bring a difference back themselves, as for a seed that changes once a second.
  if (!recording && isScript) return concludeGone(seen);
  const recorded = recording ?? seen;
  const found = await experiment({ ...seen, step: recorded.step, recording });
  if (!recording && !found.cause) return concludeGone(seen);
  // Replayed draws make the sides steady only if they are the cause.
  const shown = found.steady ?? (found.cause ? recorded : { sides, step: recorded.step });
  const location = await locate(lab, shown.sides, shown.step, attempts);
  return conclude({ ...seen, sides: shown.sides }, location ?? { step: shown.step }, found);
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
