import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { distFolder } from '../../harness/system/installation.ts';
import { runNode, sideBySide, type Benchmark, type Ratio } from './measure.ts';

const MONITOR = join(distFolder, 'kit', 'monitor.js');
const FRAME_MS = 1000 / 60;

// The other side is what a game would write by hand: it hashes the state's JSON, and keeps the text.
const PROGRAM = `import { createMonitor } from ${JSON.stringify(pathToFileURL(MONITOR).href)};
const [name, side, steps] = process.argv.slice(2);
// Four objects each.
const units = (length) => Array.from({ length }, (_, id) => ({
  id, kind: ['archer', 'knight', 'worker'][id % 3], hp: 100 - (id % 37), isAlive: id % 11 > 0,
  position: { x: id / 7, y: id / 13 }, velocity: { x: 1 / (id + 3), y: -1 / (id + 7) }, orders: [id % 5, id % 9],
}));
const state = name === 'floats' ? new Float32Array(2 ** 18).map((_, index) => index / 7) : units(name / 4);
const monitor = createMonitor({ seed: 1 });
const [inputs, kept] = [[], []];
const byHand = (input) => {
  const text = JSON.stringify(state);
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  kept[inputs.push([JSON.stringify(input), hash]) % 120] = text;
};
const step = side === 'ours' ? (input) => monitor.step(input, state) : byHand;
const time = () => {
  const start = process.cpuUsage();
  for (let count = 0; count < steps; count++) step([{ left: count % 9 < 4, fire: false }, null]);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / steps;
};
time();
console.log(time());`;

/** A step is in CPU time, with 120 states kept. */
export const benchMonitor: Benchmark = async (folder) => {
  writeFileSync(join(folder, 'monitor.mjs'), PROGRAM);
  const time = (name: string, side: string, steps: number) => async (): Promise<number> =>
    Number((await runNode(['monitor.mjs', name, side, String(steps)], folder)).stdout);
  const againstJson = async (what: string, name: string, steps: number): Promise<Ratio> => ({
    what,
    ...(await sideBySide(5, time(name, 'ours', steps), time(name, 'theirs', steps))),
    unit: 'ms',
    atMost: 1,
  });
  return [
    await measureSize(),
    await againstJson('a monitor step of 100 objects, against JSON and FNV by hand', '100', 10_000),
    await againstJson('  of 10,000 objects', '10000', 150),
    {
      what: '  of a 1 MiB Float32Array, against a frame at 60 Hz',
      ...(await sideBySide(5, time('floats', 'ours', 150), () => Promise.resolve(FRAME_MS))),
      unit: 'ms',
    },
  ];
};

async function measureSize(): Promise<Ratio> {
  const { outputFiles } = await build({ entryPoints: [MONITOR], minify: true, write: false });
  const code = outputFiles.map(({ text }) => text).join('');
  const what = 'samesim/monitor minified and gzipped, against only minified';
  return { what, ours: gzipSync(code).length / 1000, theirs: code.length / 1000, unit: 'kB' };
}
