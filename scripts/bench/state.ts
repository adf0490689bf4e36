import { join } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { packageFolder } from '../../harness/system/installation.ts';
import { runNode, sideBySide, type Benchmark, type Ratio } from './measure.ts';

const PROGRAM = `import { loadKernel } from './harness/probe/kernel.ts';
import { StateHasher } from './harness/probe/state-hook.ts';
const kernel = await loadKernel();
const [name, side] = process.argv.slice(2);
// Four objects each.
const units = () => Array.from({ length: 2500 }, (_, id) => ({
  id, kind: ['archer', 'knight', 'worker'][id % 3], hp: 100 - (id % 37), isAlive: id % 11 > 0,
  position: { x: id / 7, y: id / 13 }, velocity: { x: 1 / (id + 3), y: -1 / (id + 7) }, orders: [id % 5, id % 9],
}));
const filled = (Type) => new Type(4e6 / Type.BYTES_PER_ELEMENT).map((_, index) => index / 7);
const create = { objects: units, fresh: units, u8: () => filled(Uint8Array), f32: () => filled(Float32Array), f64: () => filled(Float64Array) }[name];
const states = Array.from({ length: name === 'fresh' ? 2 : 1 }, create);
const hasher = new StateHasher(kernel, []);
const hash = side === 'ours'
  ? (state) => hasher.digest({ state: () => state })
  : (state) => kernel.createXxh64().update(state.buffer ? new Uint8Array(state.buffer) : JSON.stringify(state)).digest();
const time = (steps) => {
  const start = process.cpuUsage();
  for (let step = 0; step < steps; step++) hash(states[step % states.length]);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / steps;
};
time(40);
console.log(time(80));`;

const ROWS: [name: string, what: string, atMost?: number][] = [
  ['objects', 'state of 10,000 nested objects, against JSON.stringify and XXH64', 0.5],
  ['fresh', '  if every object is new at every step'],
  ['u8', 'state of a 4 MB Uint8Array, against XXH64', 2],
  ['f32', 'state of a 4 MB Float32Array, against XXH64', 2],
  ['f64', 'state of a 4 MB Float64Array, against XXH64', 2],
];

/** In CPU time for one step. */
export const benchState: Benchmark = async (folder) => {
  const { kernelPlugin } = (await import(
    new URL('../build/kernel-plugin.js', import.meta.url).href
  )) as { kernelPlugin: Plugin };
  await build({
    stdin: { contents: PROGRAM, resolveDir: packageFolder },
    outfile: join(folder, 'state.mjs'),
    bundle: true,
    format: 'esm',
    plugins: [kernelPlugin],
  });
  const rows: Ratio[] = [];
  for (const [name, what, atMost] of ROWS) {
    const time = (side: string) => async (): Promise<number> =>
      Number((await runNode(['state.mjs', name, side], folder)).stdout);
    rows.push({ what, ...(await sideBySide(7, time('ours'), time('theirs'))), unit: 'ms', atMost });
  }
  return rows;
};
