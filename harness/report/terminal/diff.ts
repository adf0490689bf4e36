import type { Desync } from '../../explain/dumps/compare.ts';
import type { DumpReplay } from '../../explain/dumps/replay.ts';
import type { PathDifference } from '../../explain/explanation.ts';
import { groupBy, unique } from '../../system/lists.ts';
import { plural, show } from '../../system/words.ts';
import type { DiffReport, DumpSummary } from '../diff.ts';
import { describeGap } from '../overview.ts';
import { describeRunsNotMade } from '../words.ts';
import { formatExplanation } from './explanation.ts';
import { formatAnswer, type Paint } from './style.ts';

const OTHER_GAME =
  "no step agrees: check that the scene has the game's version and settings, and that state() returns what monitor.step() gets";

/** The answer of `diff`, and under it that of `explain`. */
export function formatDiff(report: DiffReport, paint: Paint): string {
  const { divergence, dumps, replays = [], explanation, notes } = report;
  // That ends with its own next command.
  const hasFindings = explanation !== undefined && explanation.exitCode !== 0;
  const lines = [
    ...(divergence ? describeDesync(divergence, dumps) : []),
    ...dumps.map(describeDump),
    ...describeReplays(replays),
    ...notes,
    ...(hasFindings ? [] : describeEnding(report)),
  ];
  const answer = formatAnswer(paint, headlineOf(report), lines);
  return hasFindings ? `${answer}\n\n${formatExplanation(explanation, paint)}` : answer;
}

function describeEnding({ explanation, next }: DiffReport): string[] {
  const scenes = explanation?.scenes ?? [];
  return [
    ...scenes.map(
      ({ platforms }) =>
        `explain has no difference to follow: its runs on ${platforms.join(', ')} agree with each other`,
    ),
    ...scenes.flatMap(describeRunsNotMade),
    ...(next === undefined ? [] : [`next: ${next}`]),
  ];
}

function headlineOf({ dumps: [a, b], divergence, comparedSteps }: DiffReport): string {
  const both = `${a.file} and ${b.file}`;
  if (!divergence)
    return comparedSteps > 0
      ? `${both} agree in every input and checksum, for ${plural(comparedSteps, 'step')}`
      : `${both} were not compared: they have no step in common`;
  const reason = {
    simulation: 'the same inputs gave different states',
    inputs: 'the inputs differed',
    seed: `the seeds differed, ${showSeed(a)} against ${showSeed(b)}`,
  }[divergence.kind];
  return `${both} part at step ${divergence.step}: ${reason}`;
}

function describeDesync(desync: Desync, dumps: readonly DumpSummary[]): string[] {
  const { kind, step, checksums, input, path, later } = desync;
  const lines: string[] = [];
  if (input && kind !== 'simulation') lines.push(`at step ${input.step}, ${describePath(input)}`);
  if (!checksums) lines.push('no checksum differs');
  else if (path !== undefined)
    lines.push(`${lines.length > 0 ? `at step ${step}, ` : ''}${describePath(desync)}`);
  else {
    const forgetful = dumps.filter(({ keptFromStep = Infinity }) => keptFromStep > step);
    const keep = Math.max(...forgetful.map(({ steps }) => steps - step + 1));
    lines.push(
      `the path is not known: step ${step} is older than the kept states of ${forgetful.map(({ file }) => file).join(' and ')}. To hold it, the monitor needs keep: ${keep}`,
    );
  }
  if (later)
    lines.push(
      `later, at step ${later.step}, and perhaps only as an effect, ${describePath(later)}`,
    );
  if (input && kind === 'simulation')
    lines.push(`the inputs differ only afterwards, from step ${input.step}`);
  return lines;
}

function describePath({ path, values = ['', ''], ...gap }: Partial<PathDifference>): string {
  return `${path}: ${values.join(' against ')}${describeGap(gap)}`;
}

function describeDump(dump: DumpSummary): string {
  const { file, steps, keptFromStep, about } = dump;
  const kept =
    keptFromStep === undefined ? 'no state kept' : `states kept from step ${keptFromStep}`;
  return `${file}: seed ${showSeed(dump)}, ${plural(steps, 'step')}, ${kept}${about ? `, ${JSON.stringify(about)}` : ''}`;
}

function showSeed({ seed }: DumpSummary): string {
  return seed === undefined ? 'none' : show(seed);
}

/** Platforms with one outcome share their lines. */
function describeReplays(replays: readonly DumpReplay[]): string[] {
  const lines = groupBy(replays, (replay) => describeOutcome(replay).join()).flatMap((same) => {
    const [outcome, ...details] = describeOutcome(same[0]);
    const platforms = unique(same.map(({ platform }) => platform)).join(', ');
    return [`the replay on ${platforms} ${outcome}`, ...details];
  });
  const isOtherGame = lines.length > 0 && replays.every(({ divergence }) => divergence?.step === 1);
  return isOtherGame ? [...lines, OTHER_GAME] : lines;
}

function describeOutcome({ dump, lastStep, divergence, failure }: DumpReplay): string[] {
  if (failure !== undefined) return [`failed for ${dump}: ${failure}`];
  if (!divergence) return [`agrees with ${dump} through step ${lastStep}`];
  const outcome = `differs from ${dump} at step ${divergence.step}`;
  return divergence.path === undefined ? [outcome] : [outcome, `  ${describePath(divergence)}`];
}
