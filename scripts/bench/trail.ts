import { join } from 'node:path';
import { listSources } from '../../harness/build/source-map.ts';
import { hostScript } from '../../harness/installation.ts';
import { prepareOwnScenes, writeBareScript } from './bare.ts';
import { profileNode, sideBySide, type Benchmark, type Ratio } from './measure.ts';

export const benchTrail: Benchmark = async (folder) => {
  const physics = (await prepareOwnScenes(folder)).filter(({ bundle }) => listSources(bundle).some((source) => source.includes('rapier')));
  const rows: Ratio[] = [];
  for (const scene of physics) {
    const input = JSON.stringify({ entry: join(scene.bundle.folder, scene.bundle.nodeEntry), request: scene.request });
    const script = writeBareScript(scene);
    const withTrail = async (): Promise<number> => {
      const { cpuMs, stdout } = await profileNode([hostScript('node')], folder, input);
      if (!stdout.includes('"finished"')) throw new Error(`${scene.name} did not finish`);
      return cpuMs;
    };
    rows.push({ what: `  ${scene.name}`, ...await sideBySide(7, withTrail, async () => (await profileNode([script], folder)).cpuMs), unit: 'ms' });
  }
  const total = (side: 'ours' | 'theirs'): number => rows.reduce((sum, row) => sum + row[side], 0);
  return [{ what: 'physics scenes with the trail, against a bare loop, in CPU time', ours: total('ours'), theirs: total('theirs'), unit: 'ms', atMost: 1.1 }, ...rows];
};
