import type { Found } from '../../hunt/found.ts';
import { formatShard } from '../../judge/merge/shard.ts';
import { groupBy, unique } from '../../system/lists.ts';
import { formatCount, plural, show } from '../../system/words.ts';
import type { HuntReport } from '../hunt-report.ts';
import { describeIdentity, describeNotRun } from '../words.ts';
import { indent, joinSections, paintVerdict, printable, type Paint } from './style.ts';

/** What `hunt` prints. */
export function formatHunt(report: HuntReport, paint: Paint): string {
  const [scene] = report.scenes;
  const name = paint('bold', printable(scene.name));
  const runtimes = scene.runs.map(
    ({ identity }) => `${identity.platform}: ${describeIdentity(identity)}`,
  );
  return joinSections([
    unique(runtimes).map((line) => paint('dim', printable(line))),
    [...describeNotRun([scene]), ...scene.notices.map((notice) => `Notice: ${notice}`)].map(
      printable,
    ),
    ...scene.findings.map(({ verdict, message, details, next }) => [
      `${name}: ${paintVerdict(paint, verdict)}: ${printable(message)}`,
      ...[...details, `next: ${next}`].map(indent),
    ]),
    scene.found
      ? [
          `${name}: ${paint('red', scene.found.verdict)}: ${printable(scene.found.message)}`,
          ...describeFound(scene.found).map(indent),
        ]
      : [],
    [summarize(report, paint)],
  ]);
}

function describeFound(found: Found): string[] {
  const { seed, replay, original, regression } = found;
  const size = ({ step, inputChanges }: Found['original']): string =>
    `step ${step}, ${plural(inputChanges, 'change')} of input`;
  const history = size(original) === size(found) ? '' : `, shrunk from ${size(original)}`;
  return [
    ...found.details,
    `seed: ${show(seed)}`,
    ...(replay === null ? [] : [`replay: ${replay} (${size(found)}${history})`]),
    `to keep it as a regression scene: ${regression.command}`,
    `next: ${found.next}`,
  ];
}

function summarize(
  { scenes: [scene], settings, exitCode, durationMs }: HuntReport,
  paint: Paint,
): string {
  const { games, steps, distinctResults, runs } = scene;
  const outcome = {
    0: paint('green', 'Nothing found'),
    1: paint('red', 'Found a fault'),
    3: paint('yellow', 'Not verified: nothing found'),
  }[exitCode];
  const sides = groupBy(runs, ({ platform, variation }) => `${platform} ${variation}`).map(
    ([{ platform, variation }, ...more]) =>
      `${variation === 'plain' ? platform : variation}${more.length > 0 ? ` ×${more.length + 1}` : ''}`,
  );
  const counted = (count: number, noun: string): string =>
    `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
  const facts = [
    counted(distinctResults, 'distinct result'),
    `--seed ${settings.seed}`,
    ...(settings.shard ? [`shard ${formatShard(settings.shard)}`] : []),
    `${(durationMs / 1000).toFixed(1)} s`,
  ];
  const where = games > 0 ? printable(`, each on ${sides.join(', ')}`) : '';
  return `${outcome} in ${counted(games, 'game')} and ${counted(steps, 'step')}${where} (${facts.join(', ')})`;
}
