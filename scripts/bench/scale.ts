import { join } from 'node:path';
import { hostScript } from '../../harness/system/installation.ts';
import {
  CLI,
  packedScene,
  profileNode,
  writeScenes,
  type Benchmark,
  type Ratio,
} from './measure.ts';

const SIZES: Record<string, (factor: number) => string[]> = {
  '1,000,000 entities against 100,000': (factor) => [packedScene(100_000 * factor, 600)],
  '1,000,000 steps against 100,000': (factor) => [packedScene(100, 100_000 * factor)],
  '500 scenes against 50': (factor) =>
    Array.from({ length: 50 * factor }, (_, index) => packedScene(100, 60 + index)),
};

/** Ten times the work must take at most ten times the time and memory. Memory is the peak of the command plus that of one run. */
export const benchScale: Benchmark = async (folder) => {
  const measure = async (sources: string[]): Promise<{ seconds: number; megabytes: number }> => {
    writeScenes(folder, sources);
    const command = await profileNode([CLI, 'sanity'], folder);
    const run = await profileNode(
      [hostScript('node')],
      folder,
      JSON.stringify({ entry: join(folder, 'scenes/s0.scene.mjs'), request: { task: 'run' } }),
    );
    if (!run.stdout.includes('"finished"')) throw new Error('the run did not finish');
    return { seconds: command.wallMs / 1000, megabytes: command.peakMegabytes + run.peakMegabytes };
  };
  const rows: Ratio[] = [];
  for (const [what, scenesOf] of Object.entries(SIZES)) {
    const [usual, large] = [await measure(scenesOf(1)), await measure(scenesOf(10))];
    rows.push(
      { what: `${what}: time`, ours: large.seconds, theirs: usual.seconds, unit: 's', atMost: 10 },
      {
        what: `${what}: memory`,
        ours: large.megabytes,
        theirs: usual.megabytes,
        unit: 'MB',
        atMost: 10,
      },
    );
  }
  return rows;
};
