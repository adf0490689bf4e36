import { VARIATIONS_IN_ALL, type VariationName } from '../../contract/scene.ts';
import { groupBy } from '../../system/lists.ts';
import { plural } from '../../system/words.ts';
import { formatCommand } from '../commands.ts';
import type { MissingReport } from '../evidence.ts';
import { machineOf, seriesKey, type Part } from './part.ts';
import { formatShard, takeShard } from './shard.ts';

export interface LostReport extends MissingReport {
  /**
   * The scenes that it held. If there are none, or they are not known, it counts against every
   * scene.
   */
  scenes: string[];
}

/**
 * Each split must be whole by itself, since the desktop is in every report and would cover for a
 * lost one.
 * Where two machines look alike, every shard must be there twice.
 */
export function findMissingShards(parts: readonly Part[]): LostReport[] {
  return groupBy(parts, seriesKey).flatMap((series) => {
    const [part] = series;
    const count = part.origin.shard?.count ?? 1;
    const shards = Array.from({ length: count }, (_, position) => {
      const shard = { index: position + 1, count };
      return {
        shard,
        found: series.filter(({ origin }) => (origin.shard?.index ?? 1) === shard.index).length,
      };
    });
    const fullest = shards.reduce((best, other) => (other.found > best.found ? other : best));
    return shards
      .filter(({ found }) => found < fullest.found)
      .map(({ shard, found }) => {
        const what = `shard ${formatShard(shard)} of ${part.settings.platforms.join(',')} on ${machineOf(part)}`;
        return {
          message:
            found === 0
              ? `the report of ${what} is missing`
              : `${what} has ${plural(found, 'report')}, and shard ${formatShard(fullest.shard)} has ${fullest.found}`,
          next: verifyCommand(part, {
            shard: formatShard(shard),
            platform: part.settings.platforms.join(','),
          }),
          scenes: takeShard(part.scope.scenes, shard).map(({ name }) => name),
        };
      });
  });
}

/** For an argument of `merge` behind which there is no report. */
export function missingFile(argument: string, part: Part): LostReport {
  return {
    message: `there is no report at ${argument}`,
    next: verifyCommand(part, {}),
    scenes: [],
  };
}

/** The command whose report could be merged with this part's. */
export function verifyCommand(
  { scope, settings }: Part,
  share: { shard?: string; platform?: string },
): string {
  const scenes =
    scope.scenes.length < scope.projectSceneCount ? scope.scenes.map(({ name }) => name) : [];
  return formatCommand(
    'verify',
    scenes,
    {
      ...share,
      variation: shortenVariations(settings.variations).join(',') || undefined,
      repeat: settings.repeat,
      seed: settings.seed === 1 ? undefined : settings.seed,
      'no-baseline': settings.baseline ? undefined : true,
    },
    settings,
  );
}

function shortenVariations(names: readonly VariationName[]): readonly string[] {
  return VARIATIONS_IN_ALL.every((name) => names.includes(name))
    ? ['all', ...names.filter((name) => !VARIATIONS_IN_ALL.includes(name))]
    : names;
}
