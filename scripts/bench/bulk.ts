import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hostScript } from '../../harness/system/installation.ts';
import { runNode, sideBySide, type Benchmark } from './measure.ts';

const ENTITIES = 100_000;
const [FIRST_STEP, LAST_STEP] = [50, 850];

/** It times itself between two steps, which leaves out start-up and the stamp's digest. */
const SCENE = `export default { steps: [${LAST_STEP + 1}], create() {
  const pool = Float32Array.from({ length: ${ENTITIES} * 7 }, (_, index) => index / 3);
  let startMs;
  return {
    step() {
      if (++pool[0] === ${FIRST_STEP}) startMs = performance.now();
      if (pool[0] === ${LAST_STEP}) console.log('elapsed', performance.now() - startMs);
    },
    transforms(out) { out.addPacked(pool); },
  };
} };`;

const BARE = `import xxhash from ${JSON.stringify(import.meta.resolve('xxhash-wasm'))};
import scene from './scene.mjs';
const hasher = (await xxhash()).create64();
const out = { addPacked(values) {
  for (let at = 0; at < values.length; at++) if (!Number.isFinite(values[at])) throw new Error('not finite');
  hasher.update(new Uint8Array(values.buffer)).digest();
} };
const sim = scene.create();
for (let step = 0; step < scene.steps[0]; step++) { sim.step(); sim.transforms(out); }`;

export const benchBulk: Benchmark = async (folder) => {
  writeFileSync(join(folder, 'scene.mjs'), SCENE);
  writeFileSync(join(folder, 'bare.mjs'), BARE);
  const input = JSON.stringify({ entry: join(folder, 'scene.mjs'), request: { task: 'run' } });
  const perEntity = ({ stdout }: { stdout: string }): number =>
    (Number(/elapsed (\S+)/.exec(stdout)![1]) * 1e6) / ENTITIES / (LAST_STEP - FIRST_STEP);
  const sides = await sideBySide(
    5,
    () => runNode([hostScript('node')], folder, input).then(perEntity),
    () => runNode(['bare.mjs'], folder).then(perEntity),
  );
  return [
    { what: 'an entity in bulk form, against a scan and XXH64', ...sides, unit: 'ns', atMost: 1.5 },
  ];
};
