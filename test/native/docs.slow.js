import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { createProject, repository } from '../support/project.js';
import { testNeeding } from '../support/needs.js';
import { counterProgram, has, platformsOf, testWithEveryTarget, testWithGcc } from './support.js';

const page = readFileSync(join(repository, 'docs/reference/native.md'), 'utf8');

/** The manual's listings that start with these file names. */
function printed(...names) {
  const listings = [...page.matchAll(/```\w+\n((?:\/[*/]|#) (\S+).*?)```/gs)];
  return Object.fromEntries(
    names.map((name) => [name, listings.find(([, , file]) => file === name)[1]]),
  );
}

/** Both the C and the C++ need the recipe's flags to find samesim.h. */
const MIXED_SOURCES = {
  'src/main.cpp': counterProgram({
    top: 'extern "C" float fall(float);',
    step: 'transform.y = fall(transform.x);',
  }),
  'src/physics.c': '#include "samesim.h"\nfloat fall(float x) { return x * x; }\n',
};

/** The second command finds `{work}` up to date, and must still fill `{out}`. */
async function checkRecipe(t, files, builtFiles) {
  const project = createProject(t, files);
  t.is(
    (await project.run(['rebaseline', '--reason', 'first', '--platform', 'native'])).exitCode,
    0,
  );
  const { exitCode, scene } = await project.json(['verify', '--platform', 'native']);
  t.deepEqual([exitCode, scene.verdict], [0, 'match']);
  const built = readdirSync(project.root, { recursive: true }).filter((file) =>
    builtFiles.test(file),
  );
  t.true(built.length > 0 && built.every((file) => project.read(file).includes('.debug_line')));
}

testWithEveryTarget("the manual's first scene works as printed", async (t) => {
  const files = printed('scenes/fall.c', 'scenes/fall.scene.js');
  const { exitCode, scene } = await createProject(t, files).json([
    'verify',
    '--no-baseline',
    '--platform',
    'node,native-arm64',
  ]);
  t.deepEqual([exitCode, platformsOf(scene)], [0, ['native', 'native', 'node', 'native-arm64']]);
});

testWithGcc("the manual's adopted program works as printed", async (t) => {
  const project = createProject(t, {
    ...printed('scenes/game.scene.js'),
    'build/game.c': `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  for (int step = 0; step <= atoi(argv[2]); step += 60) printf("step=%d hash=%x\\n", step, step * *getenv("GAME_SCENE"));
}`,
  });
  await execa('gcc', ['game.c', '-o', 'game'], { cwd: project.path('build') });
  const { exitCode, scene } = await project.json(['sanity']);
  t.deepEqual([exitCode, scene.runs[0].stamps.length], [0, 11]);
});

testNeeding('CMake', has('cmake', 'make', 'g++'))('the CMake recipe works as printed', (t) =>
  checkRecipe(
    t,
    {
      ...printed('scenes/cmake.scene.js'),
      ...MIXED_SOURCES,
      'CMakeLists.txt':
        'cmake_minimum_required(VERSION 3.16)\nproject(game C CXX)\nadd_executable(game src/main.cpp src/physics.c)\n',
    },
    /(main\.cpp|physics\.c)\.o$/,
  ),
);

testNeeding('make', has('make', 'g++'))('the make recipe works as printed', (t) =>
  checkRecipe(t, { ...printed('scenes/make.scene.js', 'Makefile'), ...MIXED_SOURCES }, /\.o$/),
);

const testWithCargo = testNeeding('Cargo', has('cargo', 'rustc'));

testWithCargo('the Cargo recipe works as printed', (t) =>
  checkRecipe(
    t,
    {
      ...printed('scenes/cargo.scene.js', 'src/main.rs'),
      'Cargo.toml': '[package]\nname = "game"\nversion = "0.1.0"\nedition = "2021"\n',
      'Cargo.lock': 'version = 3\n\n[[package]]\nname = "game"\nversion = "0.1.0"\n',
    },
    /release.game$/,
  ),
);

testWithCargo('an experiment whose flags rustc would refuse is not tested', async (t) => {
  const source = printed('src/main.rs')['src/main.rs'].replace(
    '0.5',
    'if cfg!(other) { 0.25 } else { 0.5 }',
  );
  const target = (...flags) => ({
    build: ['rustc', ...flags, '{flags}', 'main.rs', '-o', '{out}/sim'],
    run: ['{out}/sim'],
  });
  const native = {
    sources: ['main.rs'],
    targets: { native: target(), 'native:other': target('--cfg', 'other') },
  };
  const project = createProject(t, {
    'scenes/main.rs': source,
    'scenes/sim.scene.js': `export default ${JSON.stringify({ steps: [5], native })};`,
  });
  const { exitCode, scene } = await project.json(['explain', 'sim', '--platform', 'native']);
  const { notTested, ruledOut } = scene.divergence.cause;
  t.is(exitCode, 1);
  t.regex(notTested.join('\n'), /not rebuilt with -ffp-contract=off, since rustc takes no flags/);
  t.notRegex(ruledOut.join('\n'), /fused/);
  t.false(project.exists('reports/builds'));
});
