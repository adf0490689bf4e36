import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { distFolder } from '../../harness/system/installation.ts';
import { cleanEnvironment } from '../../harness/system/environment.ts';

export interface Ratio {
  what: string;
  ours: number;
  theirs: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
}

/** `folder` is empty, and is removed afterwards. */
export type Benchmark = (folder: string) => Promise<Ratio[]>;

/** The variable names another checkout's `dist/cli.js`, by its absolute path. */
export const CLI = process.env.SAMESIM_BENCH_CLI ?? join(distFolder, 'cli.js');

/** Runs the two sides in turn, and gives the median of each. */
export async function sideBySide(
  rounds: number,
  ours: () => Promise<number>,
  theirs: () => Promise<number>,
): Promise<Pick<Ratio, 'ours' | 'theirs'>> {
  const samples: [number, number][] = [];
  for (let round = 0; round < rounds; round++) samples.push([await ours(), await theirs()]);
  return {
    ours: median(samples.map(([sample]) => sample)),
    theirs: median(samples.map(([, sample]) => sample)),
  };
}

function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1]!;
}

export interface Cost {
  wallMs: number;
  /** Of the process itself, on all its threads. */
  cpuMs: number;
  peakMegabytes: number;
  stdout: string;
}

/** The environment is cleared, since some variables slow Node's start and would flatter every ratio. */
export async function runNode(
  args: string[],
  cwd: string,
  input = '',
  expectedExitCode = 0,
): Promise<Pick<Cost, 'wallMs' | 'stdout'>> {
  const { durationMs, stdout, stderr, exitCode } = await execa(process.execPath, args, {
    cwd,
    input,
    env: cleanEnvironment(),
    extendEnv: false,
    reject: expectedExitCode === 0,
  });
  if (exitCode !== expectedExitCode) throw new Error(`exit code ${exitCode}: ${stderr}`);
  return { wallMs: durationMs, stdout };
}

/** As `runNode`, with the process noting its own use of resources as it exits. */
export async function profileNode(
  args: string[],
  folder: string,
  input = '',
  expectedExitCode = 0,
): Promise<Cost> {
  const [hook, usageFile] = [join(folder, 'usage.cjs'), join(folder, 'usage.json')];
  writeFileSync(
    hook,
    `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(usageFile)}, JSON.stringify(process.resourceUsage())));`,
  );
  const cost = await runNode(['--require', hook, ...args], folder, input, expectedExitCode);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(
    readFileSync(usageFile, 'utf8'),
  ) as NodeJS.ResourceUsage;
  return { ...cost, cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMegabytes: maxRSS / 1000 };
}

/** Makes these the only scenes of the project in `folder`. */
export function writeScenes(folder: string, sources: readonly string[]): void {
  rmSync(join(folder, 'scenes'), { recursive: true, force: true });
  mkdirSync(join(folder, 'scenes'));
  sources.forEach((source, index) =>
    writeFileSync(join(folder, `scenes/s${index}.scene.mjs`), source),
  );
}

/** A scene that does next to nothing itself, so that what is measured is the harness. */
export function packedScene(entities: number, lastStep: number): string {
  return `export default { steps: [${lastStep}], create() {
    const pool = Float32Array.from({ length: ${entities} * 7 }, (_, index) => index % 1000);
    return { step() { pool[0]++; }, transforms(out) { out.addPacked(pool); } };
  } };`;
}
