import { unique } from '../../../system/lists.ts';
import type { Pair } from '../../explanation.ts';
import type { Side } from '../../lab.ts';
import {
  describeCall,
  type Experiment,
  type ExperimentResult,
  type Inquiry,
} from '../experiment.ts';
import { findCall } from './find-call.ts';
import { canPin, pin } from './pins.ts';
import { asSteadySides, isFindingAmong, listSubjects, prove, ruleOut } from './proof.ts';
import {
  findObstacle,
  firstDifferenceOf,
  isRepeatable,
  runProgram,
  tryProgram,
  under,
  type ProgramRun,
} from './runs.ts';
import type { Setting, Suspect } from './suspects.ts';

/** Pins all that a program takes from its machine, and then changes the suspect alone. */
export function settingExperiment(suspect: Suspect): Experiment {
  return {
    appliesTo: (inquiry) => isFindingAmong(inquiry, suspect.findings),
    async run(inquiry) {
      inquiry.lab.announce(`changing ${suspect.name}`);
      const results: ExperimentResult[] = [];
      for (const [side, counterpart] of listSubjects(inquiry)) {
        const result = await trySettings(inquiry, suspect, side, counterpart);
        if (result.cause) return result;
        results.push(result);
      }
      const notTested = unique(results.flatMap((result) => result.notTested ?? []));
      return notTested.length > 0 ? { notTested } : (results[0] ?? {});
    },
  };
}

async function trySettings(
  inquiry: Inquiry,
  suspect: Suspect,
  side: Side,
  counterpart?: Side,
): Promise<ExperimentResult> {
  const { name, library, settings, isExhaustive } = suspect;
  const [first, ...others] = settings;
  if (!first) return {};
  const base = await tryProgram(inquiry, await pinWith(inquiry, side, first));
  const obstacle = findObstacle(base);
  if (obstacle !== undefined) return { notTested: [`${name}: ${obstacle}`] };
  if (base.result?.preloadedCalls?.[library] === 0) return ruleOut(inquiry, `${name}: not used`);

  let hasDiffered = false;
  for (const setting of others) {
    const changed = await runProgram(inquiry, await pinWith(inquiry, side, setting));
    hasDiffered = firstDifferenceOf(base, changed) !== undefined;
    if (!hasDiffered) continue;
    const other = counterpart && (await pinWith(inquiry, counterpart, first));
    const pair: Pair<ProgramRun> = [base, changed];
    const evidence = await prove(inquiry, pair, [first.label, setting.label], other);
    if (evidence === undefined) break;
    return describe(inquiry, suspect, pair, [first, setting], evidence);
  }
  if (!hasDiffered && isExhaustive)
    return ruleOut(inquiry, `${name}: ${settings.length} opposite settings give one result`);
  // A thread that spins is let go, so threads that still differ may not have been pinned.
  if (library !== 'threads' && !(await isRepeatable(inquiry, base)))
    return ruleOut(inquiry, `${name} alone: with ${first.label}, runs still differ`);
  const finding = hasDiffered
    ? 'another setting changed the result, and did not account for this difference every time'
    : `${settings.length} settings gave one result, and a rare fault may need another`;
  return { notTested: [`${name}: ${finding}`] };
}

/** A side that takes no pins stays as it is. */
async function pinWith(inquiry: Inquiry, side: Side, { conditions }: Setting): Promise<Side> {
  return canPin(side) ? under(await pin(inquiry, side), conditions) : side;
}

async function describe(
  inquiry: Inquiry,
  suspect: Suspect,
  pair: Pair<ProgramRun>,
  [first, second]: Pair<Setting>,
  evidence: string,
): Promise<ExperimentResult> {
  const { kind, name, summary, library } = suspect;
  const labels: Pair<string> = [first.label, second.label];
  const steady = asSteadySides(inquiry, pair, labels);
  const call = await findCall(inquiry, pair, library, first.conditions);
  if (!call) return { cause: { kind, name, summary, evidence }, steady };
  const { expression, step, values, origin } = call;
  const where = describeCall(expression, pair[0].side, step, origin?.site);
  const shown = values.includes('') ? labels : values;
  return {
    cause: {
      kind,
      name: library === 'heap' || library === 'threads' ? name : expression,
      step,
      summary: `${summary}: ${where}${origin ? '' : ' (build with -g for the line)'}`,
      evidence,
    },
    origin: origin && {
      ...origin,
      // Only steady sides are the runs that had these values.
      values: steady ? shown : ['', ''],
      evidence: `The result turns on this one call${steady ? '' : `: ${shown.join(' or ')}`}.`,
    },
    steady,
  };
}
