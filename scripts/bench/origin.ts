import { copyFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { packageFolder } from '../../harness/system/installation.ts';
import { CLI, profileNode, sideBySide, writeScenes, type Benchmark, type Cost } from './measure.ts';

const FLAGS = ['--platform', 'node', '--variation', 'restore', '--no-baseline', '--json'];

/** A snapshot loses a counter that is harmless, and one that shows only at the last step. */
const lateLoss = (lastStep: number): string => `export default { steps: [${lastStep}], create() {
  const stats = { steps: 0, slowestMs: 0 };
  let tick = 0, x = 0, bonus = 0;
  return {
    step() {
      const startMs = performance.now();
      stats.steps++;
      x += ++tick === ${lastStep} ? ++bonus : 1;
      stats.slowestMs = Math.max(stats.slowestMs, performance.now() - startMs);
    },
    readings: () => ({ x }),
    save: () => [tick, x],
    restore(saved) { [tick, x] = saved; },
  };
} };`;

export const benchOrigin: Benchmark = async (folder) => {
  const run = (command: string, scene: string): Promise<Cost> =>
    profileNode([CLI, command, scene, ...FLAGS], folder, '', 1);
  const explain = async (scene: string, expression: string): Promise<Cost> => {
    const cost = await run('explain', scene);
    const { scenes } = JSON.parse(cost.stdout) as {
      scenes: { divergence?: { origin?: { expression: string } } }[];
    };
    if (!scenes[0]?.divergence?.origin?.expression.startsWith(expression))
      throw new Error(`explain did not end at ${expression}`);
    return cost;
  };

  symlinkSync(join(packageFolder, 'node_modules'), join(folder, 'node_modules'), 'junction');
  mkdirSync(join(folder, 'scenes'));
  writeScenes(folder, [lateLoss(100_000), lateLoss(10_000)]);
  const matter = join(packageFolder, 'test/explain/origin/scenes/contact-cache.scene.js');
  copyFileSync(matter, join(folder, 'scenes/matter.scene.mjs'));
  const time = await sideBySide(
    3,
    async () => (await explain('matter', 'pairs.table')).wallMs / 1000,
    async () => (await run('verify', 'matter')).wallMs / 1000,
  );
  const memory = await sideBySide(
    1,
    async () => (await explain('s0', 'bonus')).peakMegabytes,
    async () => (await explain('s1', 'bonus')).peakMegabytes,
  );
  return [
    {
      what: "explain of Matter.js's contact cache, against its verify",
      ...time,
      unit: 's',
      atMost: 20,
    },
    { what: 'its memory after 100,000 steps, against 10,000', ...memory, unit: 'MB', atMost: 1.2 },
  ];
};
