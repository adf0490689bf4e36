import type { MergedFrom } from '../../judge/merge/origin.ts';
import { formatShard } from '../../judge/merge/shard.ts';
import { identityKey, representative } from '../../judge/runs.ts';
import type { SceneReport } from '../../judge/verdict.ts';
import { groupBy } from '../../system/lists.ts';
import { markup, type Content, type Markup } from '../markup.ts';
import { duration, EMULATED, row, table, time } from './pieces.ts';

export function runtimes(scenes: readonly SceneReport[]): Content {
  const rows = groupBy(
    scenes.flatMap(({ runs }) => runs),
    identityKey,
  ).map((runs) => {
    const { platform, runtime, os, arch, emulated, details = {} } = representative(runs).identity;
    return row([
      platform,
      [
        runtime,
        Object.entries(details).map(([name, value]) => markup`<small>${name} ${value}</small>`),
      ],
      markup`${os}-${arch}${emulated !== undefined && markup` ${EMULATED} by ${emulated}`}`,
      runs.length,
      duration(runs.reduce((total, { durationMs }) => total + durationMs, 0)),
    ]);
  });
  return (
    rows.length > 0 &&
    table('Runtimes', ['platform', 'runtime', 'machine', 'runs', 'time in scenes'], rows)
  );
}

export function mergedReports({ expected, reports }: MergedFrom): Markup {
  const rows = reports.map(({ file, machine, platforms, shard, startedAt, durationMs }) =>
    row([
      file,
      machine,
      platforms.join(', '),
      shard ? formatShard(shard) : 'whole',
      time(startedAt),
      duration(durationMs),
    ]),
  );
  return markup`${table('Merged reports', ['report', 'machine', 'platforms', 'shard', 'started', 'took'], rows)}
<p class="muted legend">Expected: ${expected.join(', ')}</p>`;
}
