// `npm run bench [NAME...]`. Each ratio's two sides take turns in one run, so that both meet the same machine.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../../harness/system/errors.ts';
import { formatTable } from '../../harness/report/terminal/style.ts';
import { benchBabylon } from './babylon.ts';
import { benchBulk } from './bulk.ts';
import { benchDigest } from './digest.ts';
import { benchHunt } from './hunt.ts';
import type { Benchmark, Ratio } from './measure.ts';
import { benchModules } from './modules.ts';
import { benchMonitor } from './monitor.ts';
import { benchOrigin } from './origin.ts';
import { benchProtocol } from './protocol.ts';
import { benchSanity } from './sanity.ts';
import { benchScale } from './scale.ts';
import { benchState } from './state.ts';
import { benchTrail } from './trail.ts';
import { benchVerify } from './verify.ts';
import { benchVitest } from './vitest.ts';
import { benchWatch } from './watch.ts';

const BENCHMARKS: Record<string, Benchmark> = {
  digest: benchDigest,
  trail: benchTrail,
  bulk: benchBulk,
  state: benchState,
  monitor: benchMonitor,
  verify: benchVerify,
  sanity: benchSanity,
  watch: benchWatch,
  scale: benchScale,
  protocol: benchProtocol,
  modules: benchModules,
  babylon: benchBabylon,
  vitest: benchVitest,
  origin: benchOrigin,
  hunt: benchHunt,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const rows: string[][] = [];
for (const name of names) {
  console.error(`bench: ${name}`);
  const folder = mkdtempSync(join(tmpdir(), 'samesim-bench-'));
  try {
    const benchmark = BENCHMARKS[name];
    if (!benchmark) throw new Error(`choose from ${Object.keys(BENCHMARKS).join(', ')}`);
    rows.push(...(await benchmark(folder)).map(formatRow));
  } catch (error) {
    console.error(messageOf(error));
    rows.push([name, `not measured: ${messageOf(error).split('\n')[0]}`, '', '', '', '']);
    process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
console.log(formatTable(['what', 'samesim', 'against', 'ratio', 'target', ''], rows));

function formatRow({ what, ours, theirs, unit, atMost, atLeast }: Ratio): string[] {
  const ratio = ours / theirs;
  const amount = (value: number): string => `${Number(value.toPrecision(3))} ${unit}`;
  const target = atLeast === undefined ? atMost && `at most ${atMost}x` : `at least ${atLeast}x`;
  const isMet = ratio <= (atMost ?? Infinity) && ratio >= (atLeast ?? 0);
  return [
    what,
    amount(ours),
    amount(theirs),
    `${ratio.toFixed(2)}x`,
    target || '',
    target ? (isMet ? 'met' : 'MISSED') : '',
  ];
}
