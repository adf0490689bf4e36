import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { timeEsbuild, timeUncachedVerify } from './commands.ts';
import { packedScene, sideBySide, writeScenes, type Benchmark, type Ratio } from './measure.ts';

const IMPORTS_PER_MODULE = 8;
const LAST_STEP = 60;

export const benchModules: Benchmark = async (folder) => {
  const tiny = join(folder, 'tiny');
  mkdirSync(tiny);
  writeScenes(tiny, [packedScene(1, LAST_STEP)]);

  const measure = async (count: number, rounds: number): Promise<Ratio> => {
    const project = join(folder, `modules-${count}`);
    writeProject(project, count);
    const reference = async (): Promise<number> =>
      (await timeEsbuild(project, 'scenes/s0.scene.mjs')) + (await timeUncachedVerify(tiny));
    const sides = await sideBySide(rounds, () => timeUncachedVerify(project), reference);
    const what = `verify of ${count.toLocaleString('en')} modules, against esbuild and a tiny verify`;
    return { what, ...sides, unit: 's', atMost: 3 };
  };
  const usual = await measure(600, 5);
  const large = await measure(6000, 3);
  // Start-up hides much of the growth in the last row, so the large size keeps the 3x target too.
  const growth = { ours: large.ours, theirs: usual.ours, unit: 's', atMost: 10 };
  return [usual, large, { what: 'verify of 6,000 modules, against 600', ...growth }];
};

function writeProject(project: string, count: number): void {
  mkdirSync(join(project, 'src'), { recursive: true });
  for (let index = 0; index < count; index++) {
    writeFileSync(join(project, `src/m${index}.js`), moduleSource(index));
  }
  const scene = `import { value${count - 1} as speed } from '../src/m${count - 1}.js';
export default { steps: [${LAST_STEP}], create() {
  let x = 0;
  return { step() { x += speed; }, transforms(out) { out.add2d(0, x, 0, 0); } };
} };`;
  writeScenes(project, [scene]);
}

/** Every import is used, so that none of the modules can be shaken out of the bundle. */
function moduleSource(index: number): string {
  const length = Math.min(index, IMPORTS_PER_MODULE);
  // Oldest first: in the other order, esbuild's own time grows with the square of the count.
  const earlier = Array.from({ length }, (_, offset) => index - length + offset);
  const sum = [index, ...earlier.map((other) => `value${other}`)].join(' + ');
  return [
    ...earlier.map((other) => `import { value${other} } from './m${other}.js';`),
    `export const value${index} = 1 + ((${sum}) % 1009);`,
  ].join('\n');
}
