import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findChromium } from '../../platforms/chromium/find.ts';
import { chromiumFlags } from '../../platforms/chromium/flags.ts';
import { timeVerify, type Report } from './commands.ts';
import { CLI, runNode, sideBySide, type Benchmark } from './measure.ts';
import { fixture, linkPackages } from './packages.ts';

const EXAMPLES = fileURLToPath(new URL('../../examples/physics/scenes', import.meta.url));
const SCENES = {
  box2d: join(EXAMPLES, 'box2d.scene.js'),
  cannon: join(EXAMPLES, 'cannon.scene.js'),
  matter: join(EXAMPLES, 'matter.scene.js'),
  planck: fixture('planck.scene.js'),
  rapier: join(EXAMPLES, 'rapier.scene.js'),
};
const TESTS = Object.keys(SCENES).length * 3;
const VITEST = '../node_modules/vitest/vitest.mjs';

export const benchVitest: Benchmark = async (folder) => {
  await linkPackages(folder);
  // One level down, the project has a node_modules of its own, for samesim and for Vite's cache.
  const project = join(folder, 'game');
  writeProject(project);
  await runNode([CLI, 'rebaseline', '--reason', 'first baseline'], project);
  await runNode([VITEST, 'run', '--project=node', '--update'], project);

  // One untimed round warms both sides' caches.
  checkSameStamps(project, (await timeVerify(project)).report);
  await timeVitest(project);
  const timeSamesim = async (): Promise<number> => (await timeVerify(project)).seconds;
  const sides = await sideBySide(5, timeSamesim, () => timeVitest(project));
  const what = 'verify of five engines, against Vitest snapshots with browser mode';
  return [{ what, ...sides, unit: 's', atMost: 0.5 }];
};

function writeProject(project: string): void {
  const write = (file: string, text: string): void => {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), text);
  };
  write('package.json', JSON.stringify({ private: true, type: 'module' }));
  write('chromium.json', JSON.stringify(launchOptions()));
  cpSync(fixture('vitest.config.js'), join(project, 'vitest.config.js'));
  cpSync(fixture('stamps.js'), join(project, 'test/stamps.js'));
  // Installed as a package, portable-math is spared Vitest's transforms, as it is for a user.
  for (const path of ['package.json', 'dist/kit']) {
    const installed = join(project, 'node_modules/samesim', path);
    cpSync(join(dirname(CLI), '..', path), installed, { recursive: true });
  }
  for (const [name, path] of Object.entries(SCENES)) {
    cpSync(path, join(project, `src/${name}.js`));
    write(`scenes/${name}.scene.js`, sceneSource(name));
    write(`test/${name}.test.js`, testSource(name));
  }
}

function launchOptions(): object {
  return {
    executablePath: findChromium(undefined, '.'),
    args: chromiumFlags(),
    // Otherwise Playwright turns the sandbox off for every user. The flags do so only for root.
    chromiumSandbox: true,
  };
}

/** A scene's own variations would be runs that Vitest does not make. */
function sceneSource(name: string): string {
  return `import scene from '../src/${name}.js';
export default { ...scene, variations: [] };`;
}

/** A file for each scene lets them run in parallel, and keeps portable-math out of the others. */
function testSource(name: string): string {
  return `import { expect, test } from 'vitest';
import scene from '../src/${name}.js';
import { runScene } from './stamps.js';
test('${name}', async () => expect(await runScene(scene)).toMatchSnapshot(), 60_000);`;
}

/** Equal hashes show that the two sides do the same work. */
function checkSameStamps(project: string, report: Report): void {
  for (const name of Object.keys(SCENES)) {
    const stamps = report.scenes.find((scene) => scene.name === name)?.runs[0]?.stamps ?? [];
    const ours = stamps.flatMap(({ digest, trail }) => [digest, trail]);
    const snapshot = readFileSync(join(project, `test/__snapshots__/${name}.test.js.snap`), 'utf8');
    if (ours.join() !== snapshot.match(/\b[0-9a-f]{16}\b/g)?.join()) {
      throw new Error(`Vitest's snapshot of ${name} does not hold samesim's stamps`);
    }
  }
}

interface VitestResults {
  numPassedTests: number;
  snapshot: { matched: number };
}

/** Fails unless every test ran, and matched a snapshot that was already stored. */
async function timeVitest(project: string): Promise<number> {
  const file = join(project, 'vitest-results.json');
  rmSync(file, { force: true });
  const flags = ['--update=none', '--reporter=json', `--outputFile=${file}`];
  const { wallMs } = await runNode([VITEST, 'run', ...flags], project);
  const { numPassedTests, snapshot } = JSON.parse(readFileSync(file, 'utf8')) as VitestResults;
  if (numPassedTests !== TESTS || snapshot.matched !== TESTS) {
    const counts = `${numPassedTests} tests and matched ${snapshot.matched} snapshots`;
    throw new Error(`Vitest passed ${counts}, of ${TESTS}`);
  }
  return wallMs / 1000;
}
