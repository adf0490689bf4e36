import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { cleanEnvironment } from '../../harness/system/environment.ts';
import { CLI, packedScene, runNode, sideBySide, writeScenes, type Benchmark } from './measure.ts';

/** The other side does not start while the watcher is still tidying up. */
const PAUSE_MS = 150;

export const benchWatch: Benchmark = async (folder) => {
  const [watched, cold] = [join(folder, 'watched'), join(folder, 'cold')];
  let lastStep = 60;
  for (const project of [watched, cold]) mkdirSync(project);
  writeScenes(watched, [packedScene(1, lastStep)]);
  const watcher = execa(process.execPath, [CLI, 'sanity', '--watch'], {
    cwd: watched,
    env: cleanEnvironment(),
    extendEnv: false,
    reject: false,
  });
  const lines = watcher[Symbol.asyncIterator]();
  const waitForVerdict = async (): Promise<void> => {
    let printed = '';
    while (!printed.includes('Watching')) {
      const line = await lines.next();
      if (line.done) throw new Error(`--watch ended: ${(await watcher).stderr}`);
      printed += line.value;
    }
    if (!printed.includes(` ${lastStep} `) || !printed.includes('1 agreed'))
      throw new Error(`--watch did not pass the scene that was saved: ${printed}`);
  };
  const save = async (): Promise<number> => {
    const startedAtMs = performance.now();
    writeFileSync(join(watched, 'scenes/s0.scene.mjs'), packedScene(1, ++lastStep));
    await waitForVerdict();
    const wallMs = performance.now() - startedAtMs;
    await delay(PAUSE_MS);
    return wallMs;
  };
  const sanity = async (): Promise<number> => {
    writeScenes(cold, [packedScene(1, lastStep)]);
    return (await runNode([CLI, 'sanity'], cold)).wallMs;
  };
  try {
    await waitForVerdict();
    const sides = await sideBySide(21, save, sanity);
    const what = 'from saving a tiny scene to its verdict, against a cold sanity';
    return [{ what, ...sides, unit: 'ms', atMost: 0.5 }];
  } finally {
    watcher.kill();
    await watcher;
  }
};
