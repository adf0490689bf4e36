import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unique } from '../../harness/system/lists.ts';
import { CLI, runNode, sideBySide, writeScenes, type Benchmark, type Ratio } from './measure.ts';

const TRIES = 1500;
const VERIFY_CALLS = 8;

const SCENE = `export default {
  steps: [600],
  inputs: (random) => ({ left: random() < 0.3, fire: random() < 0.05 }),
  create({ seed }) {
    const world = { x: seed % 1000, shots: 0 };
    return {
      step(input) { world.x += input?.left ? -1 : 1; if (input?.fire) world.shots++; },
      state: () => world,
    };
  },
};`;

export const benchHunt: Benchmark = async (folder) => {
  writeScenes(folder, [SCENE]);
  const huntRate = async (platforms: string, jobs: number): Promise<number> => {
    const flags = ['--tries', `${TRIES}`, '--platform', platforms, '--jobs', `${jobs}`];
    return TRIES / ((await runNode([CLI, 'hunt', 's0', ...flags], folder)).wallMs / 1000);
  };
  const cores = availableParallelism();
  const unit = 'games/s';
  const rows: Ratio[] = [];
  for (const platforms of ['node', 'node,chromium']) {
    const sides = await sideBySide(
      3,
      () => huntRate(platforms, cores),
      () => verifyRate(folder, platforms),
    );
    const what = `hunt of 600 cheap steps on ${platforms}, against verify in a loop`;
    rows.push({ what, ...sides, unit, atLeast: 20 });
  }
  for (const jobs of unique([2, cores, cores * 2]).filter((count) => count > 1)) {
    const sides = await sideBySide(
      1,
      () => huntRate('node', jobs),
      () => huntRate('node', 1),
    );
    rows.push({ what: `hunt on node with --jobs ${jobs}, against --jobs 1`, ...sides, unit });
  }
  return rows;
};

/** The loop at its best: the API in one process, with the build cached and the start left out. */
async function verifyRate(folder: string, platforms: string): Promise<number> {
  const script = `
    const { verify } = await import(${JSON.stringify(pathToFileURL(join(CLI, '../index.js')).href)});
    const call = async (sceneSeed) => {
      const { exitCode } = await verify({ sceneSeed, platforms: ${JSON.stringify(platforms.split(','))} });
      if (exitCode !== 0) throw new Error('verify gave ' + exitCode);
    };
    await call(0);
    const startMs = performance.now();
    for (let seed = 1; seed <= ${VERIFY_CALLS}; seed++) await call(seed);
    console.log(performance.now() - startMs);`;
  const { stdout } = await runNode(['--input-type=module'], folder, script);
  return VERIFY_CALLS / (Number(stdout) / 1000);
}
