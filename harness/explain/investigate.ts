// Which experiments each kind of difference gets.
import type { Run } from '../judge/evidence.ts';
import { allAgree, identityLabel, isFinished } from '../judge/runs.ts';
import type { Finding, SceneReport } from '../judge/verdict.ts';
import type { PreparedScene } from '../run/prepare.ts';
import { tryOtherBundle } from './causes/bundle.ts';
import { findGuiltyDisturbance } from './causes/disturbance.ts';
import { findGuiltyDraw, recordDifference } from './causes/draws.ts';
import { findGuiltyCall } from './causes/fed-call.ts';
import type { Inquiry, ProvenCause } from './causes/inquiry.ts';
import { tryNoContraction, UNTESTED_IN_ONE_PROGRAM } from './causes/native.ts';
import { findGuiltyPower } from './causes/power.ts';
import { conclude, tolerate, type Conclusion } from './conclude.ts';
import type { Pair } from './explanation.ts';
import type { Lab, Side } from './lab.ts';
import { locate } from './locate.ts';

/** Pairs of runs that hunt a rare fault: one in seven escapes them about once in 70,000 hunts. */
const RARE_ATTEMPTS = 40;
/** For a difference that came twice out of twice. */
const STEADY_ATTEMPTS = 6;

type Experiment = (inquiry: Inquiry) => Promise<ProvenCause | undefined>;

const tryMath: Experiment = (inquiry) => findGuiltyCall(inquiry, ['math'], "Math's functions");
const tryLocale: Experiment = (inquiry) => findGuiltyCall(inquiry, ['locale'], 'locale-dependent calls');

const BETWEEN_PLATFORMS: Experiment[] = [
  tryMath,
  findGuiltyPower,
  tryLocale,
  (inquiry) => findGuiltyCall(inquiry, ['sort'], 'sort comparators'),
  tryOtherBundle,
];

/** Explains a `flaky`, `fragile` or `diverged` finding. */
export async function investigate(lab: Lab, scene: PreparedScene, report: SceneReport, finding: Finding): Promise<Conclusion> {
  const { step, runs } = finding.divergence!;
  const [reference, other] = runs!.map((index) => report.runs[index]!) as Pair<Run>;
  const sideOf = (run: Run, label = labelOf(run, report)): Side => ({ label, platform: run.platform, scene, conditions: run.conditions });
  if (finding.verdict === 'flaky') {
    const label = labelOf(other, report);
    return explainFlaky({ lab, sides: [sideOf(other, `one run on ${label}`), sideOf(other, 'another')], step, ruledOut: [], notTested: [] });
  }
  const inquiry: Inquiry = { lab, sides: [sideOf(reference), sideOf(other)], step, ruledOut: [], notTested: [] };
  if (finding.verdict === 'diverged') return explainSteady(inquiry, scene.bundle.native ? [tryNoContraction] : BETWEEN_PLATFORMS);
  // A hook may reach the sim by chance, as a spark does. With its draws replayed it does so at the same step each time.
  const isByChance = other.variation !== 'clock' && !allAgree(report.runs.filter((run) => run.case === other.case && isFinished(run)));
  const recording = isByChance ? await recordDifference(lab, inquiry.sides, STEADY_ATTEMPTS) : undefined;
  return explainSteady(recording ? { ...inquiry, sides: recording.sides, step: recording.step } : inquiry, variationExperiments(other));
}

async function explainSteady(seen: Inquiry, experiments: Experiment[]): Promise<Conclusion> {
  const location = await locate(seen.lab, seen.sides, seen.step, STEADY_ATTEMPTS);
  const inquiry = { ...seen, step: location?.step ?? seen.step };
  let cause: ProvenCause | undefined;
  for (const experiment of location ? experiments : []) cause ??= await tolerate(inquiry, () => experiment(inquiry));
  return conclude(inquiry, location, cause);
}

async function explainFlaky(seen: Inquiry): Promise<Conclusion> {
  const { lab } = seen;
  const attempts = Math.max(RARE_ATTEMPTS, (lab.workspace.project.repeat ?? 0) * 2);
  if (seen.sides[0].scene.bundle.native) {
    const location = await locate(lab, seen.sides, seen.step, attempts);
    return conclude({ ...seen, notTested: [UNTESTED_IN_ONE_PROGRAM] }, location, undefined);
  }
  const recording = await recordDifference(lab, seen.sides, attempts);
  if (!recording) return conclude(seen, undefined, undefined);
  const cause = await tolerate(seen, () => findGuiltyDraw(seen, recording));
  const inquiry = { ...seen, sides: cause ? recording.sides : seen.sides, step: recording.step };
  return conclude(inquiry, await locate(lab, inquiry.sides, inquiry.step, attempts) ?? { step: inquiry.step }, cause);
}

function variationExperiments({ variation, case: label }: Run): Experiment[] {
  if (variation === 'plain') return [];
  const tryClock: Experiment = async (inquiry) => {
    const recording = await recordDifference(inquiry.lab, inquiry.sides, 1);
    return recording && findGuiltyDraw(inquiry, recording);
  };
  const narrower = { math: tryMath, locale: tryLocale, clock: tryClock }[variation as string];
  // The variation is itself an experiment, so it stands as the cause when nothing narrower is found.
  const itself: ProvenCause = {
    kind: variation,
    name: variation,
    hook: variation === 'rerun' ? 'create' : undefined,
    summary: variation === 'rerun' ? 'state outside create() survives from the first run into the second' : `the variation ${variation} (${label})`,
    evidence: 'Every plain run agrees, and every run with this one change differs.',
  };
  return [narrower ?? ((inquiry) => findGuiltyDisturbance(inquiry, variation)), () => Promise.resolve(itself)];
}

function labelOf(run: Run, { runs }: SceneReport): string {
  return identityLabel(run, runs) + (run.variation === 'plain' ? '' : ` with ${run.variation} (${run.case})`);
}
