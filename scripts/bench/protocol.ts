import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import type { Report } from '../../harness/report/report.ts';
import { CLI, runNode, sideBySide, writeScenes, type Benchmark } from './measure.ts';

const SOURCE = fileURLToPath(new URL('fixtures/bodies.c', import.meta.url));
const INCLUDE = fileURLToPath(new URL('../../harness/kit', import.meta.url));
const COMPILE = ['cc', '-O2', `-I${INCLUDE}`, 'bodies.c', '-o'] as const;
const LAST_STEP = 4000;
const ROUNDS = 5;

/** A native scene's whole run, from the start of the host, against the program left alone. */
export const benchProtocol: Benchmark = async (folder) => {
  const cwd = join(folder, 'scenes');
  const prepare = (args: number[], lastStep: number): void => {
    const target = { build: [...COMPILE, '{out}/sim'], run: ['{out}/sim', ...args.map(String)] };
    const native = { sources: ['bodies.c'], targets: { native: target } };
    writeScenes(folder, [`export default ${JSON.stringify({ steps: [lastStep], native })};`]);
    copyFileSync(SOURCE, join(cwd, 'bodies.c'));
  };
  const timeRun = async (args: number[], lastStep: number): Promise<number> => {
    prepare(args, lastStep);
    const { stdout } = await runNode([CLI, 'sanity', '--json', '--jobs', '1'], folder);
    return (JSON.parse(stdout) as Report).scenes[0]!.runs[0]!.durationMs;
  };
  const bare = join(folder, 'bare');
  const timeBare = async (args: number[], lastStep: number): Promise<number> => {
    const env = { SAMESIM_LAST_STEP: String(lastStep), SAMESIM_SEED: '0' };
    return (await execa(bare, [...args.map(String), 'quiet'], { env })).durationMs;
  };
  prepare([], 1);
  await execa({ cwd })`${[...COMPILE]} ${bare}`;

  // The work that makes a step of 1,000 bodies take a millisecond on this machine.
  const work = Math.round((100 * 500) / (await timeBare([1000, 100], 500)));
  const step = await sideBySide(
    ROUNDS,
    async () => (await timeRun([1000, work], LAST_STEP)) / LAST_STEP,
    async () => (await timeBare([1000, work], LAST_STEP)) / LAST_STEP,
  );
  const scale = await sideBySide(
    ROUNDS,
    () => timeRun([100_000, 1], 200),
    () => timeRun([10_000, 1], 200),
  );
  return [
    { what: 'a native step of 1,000 bodies, against unreported', ...step, unit: 'ms', atMost: 1.1 },
    { what: '100,000 native entities against 10,000', ...scale, unit: 'ms', atMost: 10 },
  ];
};
