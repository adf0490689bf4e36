import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, stop } from 'esbuild';
import { CLI, runNode } from './measure.ts';

/** The part of the JSON report that is read here. */
export interface Report {
  scenes: {
    name: string;
    runs: { platform: string; stamps: { digest: string; trail: string }[] }[];
  }[];
}

/** Fails unless `verify` passed, with every scene run twice on Node and once on Chromium. */
export async function timeVerify(
  project: string,
  flags: readonly string[] = [],
): Promise<{ seconds: number; report: Report }> {
  const { wallMs, stdout } = await runNode([CLI, 'verify', '--json', ...flags], project);
  const report = JSON.parse(stdout) as Report;
  for (const { name, runs } of report.scenes) {
    const platforms = runs.map(({ platform }) => platform).sort();
    if (platforms.join() !== 'chromium,node,node') {
      throw new Error(`${name} ran on ${platforms.join(', ')}, not on Node twice and Chromium`);
    }
  }
  return { seconds: wallMs / 1000, report };
}

/** The seconds of a `verify` that has to build everything. */
export async function timeUncachedVerify(project: string): Promise<number> {
  deleteBuildCache(project);
  return (await timeVerify(project, ['--no-baseline'])).seconds;
}

export function deleteBuildCache(project: string): void {
  rmSync(join(project, '.samesim'), { recursive: true, force: true });
}

/** The seconds of one esbuild call that writes `out/scene.mjs` and its source map. */
export async function timeEsbuild(project: string, scene: string): Promise<number> {
  const startMs = performance.now();
  await build({
    absWorkingDir: project,
    entryPoints: [scene],
    outfile: 'out/scene.mjs',
    bundle: true,
    format: 'esm',
    target: 'es2022',
    sourcemap: 'external',
    sourcesContent: false,
  });
  const seconds = (performance.now() - startMs) / 1000;
  // A later call would otherwise find its process running, and its memory in place.
  await stop();
  return seconds;
}
