import { readdirSync, utimesSync } from 'node:fs';
import { testNeeding } from '../support/needs.js';
import { createProject } from '../support/project.js';
import { script } from '../support/system.js';
import {
  counterProgram,
  createNativeProject,
  has,
  nativeScene,
  testWithGcc,
} from '../native/support.js';

const testWithCmake = testNeeding('cmake or ccache', has('gcc', 'cmake', 'ccache'));
const GCC = ['gcc', '-I{include}', 'sim.c', '-o', '{out}/sim'];
const onDesktop = ['--platform', 'native'];

/** A program that adds VALUE at each step, from a header that is not among the listed sources. */
const UNLISTED = { top: '#include "../unlisted/value.h"', step: 'transform.y += VALUE;' };

testWithGcc(
  'an edit that no listed source shows is still built, hashed, and kept from rebaseline --from',
  async (t) => {
    const project = createNativeProject(
      t,
      UNLISTED,
      {},
      { 'unlisted/value.h': '#define VALUE 1\n' },
    );
    const before = await project.json([
      'verify',
      '--no-baseline',
      ...onDesktop,
      '--reports',
      'out/1',
    ]);
    t.is((await project.json(['sanity'])).scene.bundleHash, before.scene.bundleHash);
    project.write('unlisted/value.h', '#define VALUE 2\n');
    utimesSync(project.path('unlisted/value.h'), 0, 0);
    const after = await project.json([
      'verify',
      '--no-baseline',
      ...onDesktop,
      '--reports',
      'out/2',
    ]);
    t.not(after.scene.bundleHash, before.scene.bundleHash);
    t.regex(
      (await project.json(['merge', 'out', '--expect', 'native'])).scene.findings[0].details[0],
      /built other programs for native/,
    );
    t.regex(
      (await project.run(['rebaseline', '--from', 'out/1/report.json', '--reason', 'stale']))
        .stderr,
      /from other code/,
    );
    t.is(
      (await project.run(['rebaseline', '--from', 'out/2/report.json', '--reason', 'fresh']))
        .exitCode,
      0,
    );
  },
);

testWithCmake(
  'CMake under ccache stays incremental in {work}, and an edit to a nested CMakeLists.txt is seen',
  async (t) => {
    const rules = (value) =>
      `add_compile_definitions(VALUE=${value})\nadd_executable(sim ../scenes/sim.c)\n`;
    const configure = [
      'cmake',
      '-S',
      '..',
      '-B',
      '{work}',
      '-DCMAKE_C_COMPILER_LAUNCHER=ccache',
      '-DCMAKE_C_FLAGS=-I{include} {flags}',
    ];
    const build = [
      [...configure, '-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={out}'],
      ['cmake', '--build', '{work}'],
    ];
    const project = createNativeProject(
      t,
      { step: UNLISTED.step },
      { build },
      {
        'CMakeLists.txt':
          'cmake_minimum_required(VERSION 3.20)\nproject(sim C)\nadd_subdirectory(nested)\n',
        'nested/CMakeLists.txt': rules(1),
      },
    );
    const env = {
      CCACHE_DIR: project.path('ccache'),
      CCACHE_STATSLOG: project.path('compiles.log'),
    };
    const verdictOf = async (...args) =>
      (await project.json([...args, ...onDesktop], { env })).scene.verdict;
    t.is(await verdictOf('rebaseline', '--reason', 'first'), 'agreed');
    const compiles = project.read('compiles.log');
    t.is(await verdictOf('verify'), 'match');
    t.is(project.read('compiles.log'), compiles);
    project.write('nested/CMakeLists.txt', rules(2));
    t.is(await verdictOf('verify'), 'changed');
  },
);

testWithGcc('scenes with one build share it, once in each command', async (t) => {
  const build = [GCC, script("fs.appendFileSync('../builds.log', 'built\\n')")];
  const project = createNativeProject(
    t,
    {},
    { build },
    { 'scenes/twin.scene.js': nativeScene({ build, seed: 2 }) },
  );
  for (const count of [1, 2]) {
    t.is((await project.run(['sanity'])).exitCode, 0);
    t.is(project.read('builds.log'), 'built\n'.repeat(count));
  }
});

testWithGcc('a failed build never leaves the old program, or its own, to be run', async (t) => {
  const project = createNativeProject(
    t,
    {},
    { build: [GCC, script("process.exit(Number(fs.existsSync('broken')))")] },
  );
  t.is((await project.run(['sanity'])).exitCode, 0);
  project.write('scenes/broken', '');
  const { exitCode, scene } = await project.json(['sanity']);
  t.like({ exitCode, ...scene }, { exitCode: 3, runs: [] });
  t.regex(scene.findings[0].message, /the build failed: node(\.exe)? exited with code 1/);
});

testWithGcc('a project that cannot hold a build still builds', async (t) => {
  t.is(
    (await createNativeProject(t, {}, {}, { '.samesim': 'a file' }).run(['sanity'])).exitCode,
    0,
  );
});

testWithGcc('two commands at once take turns in {work}, and leave only that', async (t) => {
  const build = [
    script('fs.mkdirSync(words[0]); setTimeout(() => 0, 500)', '{work}/busy'),
    GCC,
    script('fs.rmdirSync(words[0])', '{work}/busy'),
  ];
  const project = createNativeProject(t, {}, { build });
  const both = await Promise.all([project.run(['sanity']), project.run(['sanity'])]);
  t.deepEqual(
    both.map(({ exitCode }) => exitCode),
    [0, 0],
  );
  t.regex(
    readdirSync(project.path('.samesim/native'))
      .filter((name) => name !== '.gitignore')
      .join(),
    /^work-\w+$/,
  );
});

testWithGcc(
  "list builds nothing, and its hash follows the command, not the folder or the sources' line endings",
  async (t) => {
    const hashOf = async (program, flags) => {
      const project = createProject(t, {
        'scenes/src/sim.c': program,
        'scenes/sim.scene.js': nativeScene({ sources: ['src'], flags }),
      });
      const { scene } = await project.json(['list']);
      t.false(project.exists('.samesim/native') || project.exists('reports'));
      return scene.bundleHash;
    };
    const text = counterProgram();
    const [plain, windows, optimised] = await Promise.all([
      hashOf(text, []),
      hashOf(text.replaceAll('\n', '\r\n'), []),
      hashOf(text, ['-O2']),
    ]);
    t.is(windows, plain);
    t.not(optimised, plain);
  },
);
