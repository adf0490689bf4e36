import { join } from 'node:path';
import { hostScript } from '../../harness/system/installation.ts';
import { moduleOf } from '../module-of.ts';
import { withOwnScenes, writeBareScript } from './bare.ts';
import { profileNode, sideBySide, type Benchmark, type Ratio } from './measure.ts';

export const benchTrail: Benchmark = (folder) =>
  withOwnScenes(async (scenes) => {
    const physics = scenes.filter(({ build }) =>
      build.inputs.some((source) => source.includes('rapier')),
    );
    const rows: Ratio[] = [];
    for (const scene of physics) {
      const artifact = moduleOf(scene, 'node');
      const input = JSON.stringify({
        entry: join(artifact.folder, artifact.entry),
        request: { inputs: scene.inputs },
      });
      const script = writeBareScript(scene);
      const withTrail = async (): Promise<number> => {
        const { cpuMs, stdout } = await profileNode([hostScript('node')], folder, input);
        if (!stdout.includes('"finished"')) throw new Error(`${scene.name} did not finish`);
        return cpuMs;
      };
      rows.push({
        what: `  ${scene.name}`,
        ...(await sideBySide(
          7,
          withTrail,
          async () => (await profileNode([script], folder)).cpuMs,
        )),
        unit: 'ms',
      });
    }
    const total = (side: 'ours' | 'theirs'): number =>
      rows.reduce((sum, row) => sum + row[side], 0);
    return [
      {
        what: 'physics scenes with the trail, against a bare loop, in CPU time',
        ours: total('ours'),
        theirs: total('theirs'),
        unit: 'ms',
        atMost: 1.1,
      },
      ...rows,
    ];
  });
