import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { kernelPlugin } from '../../scripts/build/kernel-plugin.js';
import { repository } from './project.js';

const folder = mkdtempSync(join(tmpdir(), 'samesim-test-'));
const outfile = join(folder, 'probe.mjs');
await build({
  entryPoints: [join(repository, 'harness/probe/probe.ts')],
  outfile,
  bundle: true,
  format: 'esm',
  plugins: [kernelPlugin],
});
const { runProbe } = await import(pathToFileURL(outfile));
rmSync(folder, { recursive: true });

/** Runs the real probe on a scene object in this process, which makes hundreds of cases quick. Gives its last message. */
export async function probe(scene, request = {}) {
  let last;
  await runProbe(request, {
    loadScene: async () => ({ default: scene }),
    send: (message) => (last = JSON.parse(JSON.stringify(message))),
    nextTask: () => new Promise((resolve) => setImmediate(resolve)),
    onUncaught() {},
  });
  return last;
}

/** A scene whose transforms(out, n) and other hooks see the step count n. */
export function sceneOf(transforms, { layout = 'f64', steps = [3], readings, ...hooks } = {}) {
  return {
    steps,
    layout,
    create() {
      let n = 0;
      return {
        step: () => void n++,
        transforms: (out) => transforms(out, n),
        ...(readings && { readings: () => readings(n) }),
        ...hooks,
      };
    },
  };
}
