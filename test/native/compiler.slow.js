import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { testNeeding } from '../support/needs.js';
import { createProject } from '../support/project.js';
import { counterProgram, has, testWithEveryTarget } from './support.js';

const testWithTools = testNeeding(
  'gcc, clang, make or cmake',
  has('gcc', 'clang', 'make', 'cmake'),
);
const hasFma =
  process.platform === 'linux' && /\bfma\b/.test(readFileSync('/proc/cpuinfo', 'utf8'));

const SOURCES = ['sim.c', 'before.c', 'spread.c', 'after.c'];
const spread = (body) => `int next(void);
int twice(int x) { return 2 * x; }
int minus(int a, int b) { return a - b; }
float spread(float y) {
  ${body}
}
int thrice(int x) { return 3 * x; }
`;
const OPEN_ORDER = 'return y + minus(next(), next());';

const oneCommand = (...compiler) => [...compiler, '-I{include}', ...SOURCES, '-o', '{out}/sim'];

function createScene(t, body, builds, files) {
  const [native, other] = builds.map((build) => ({ build, run: ['{out}/sim'] }));
  const targets = { native, 'native:other': other };
  return createProject(t, {
    'scenes/sim.c': counterProgram({
      top: 'float spread(float), after(float);',
      step: 'transform.y = after(spread(transform.y));',
    }),
    'scenes/before.c': 'int next(void) { static int count; return ++count; }',
    'scenes/spread.c': spread(body),
    'scenes/after.c': 'float after(float y) { return y + 1; }',
    'scenes/sim.scene.js': `export default ${JSON.stringify({ steps: [40], native: { sources: SOURCES, targets } })};`,
    ...files,
  });
}

const explain = async (project, platform = 'native') =>
  (await project.json(['explain', 'sim', '--platform', platform])).scene.divergence.cause;
const FOUND = {
  kind: 'compiler',
  proven: true,
  name: 'scenes/spread.c',
  site: 'scenes/spread.c:4',
};

testWithTools('GCC against Clang, in one command: the file and the function', async (t) => {
  const builds = [oneCommand('gcc', '-O2', '-x', 'c'), oneCommand('clang', '-O2')];
  t.like(await explain(createScene(t, OPEN_ORDER, builds)), FOUND);
  const twin = createScene(t, 'int first = next(); return y + minus(first, next());', builds);
  t.is((await twin.json(['verify', '--no-baseline', '--platform', 'native'])).exitCode, 0);
});

testWithTools('CMake, with a static library', async (t) => {
  const cmake = (compiler) => [
    [
      'cmake',
      '-S',
      '.',
      '-B',
      '{work}',
      `-DCMAKE_C_COMPILER=${compiler}`,
      '-DCMAKE_C_FLAGS=-I{include}',
      '-DCMAKE_RUNTIME_OUTPUT_DIRECTORY={out}',
    ],
    ['cmake', '--build', '{work}'],
  ];
  const project = createScene(t, OPEN_ORDER, [cmake('gcc'), cmake('clang')], {
    'scenes/CMakeLists.txt': `cmake_minimum_required(VERSION 3.13)
project(sim C)
add_library(engine STATIC before.c spread.c after.c)
add_executable(sim sim.c)
target_link_libraries(sim engine)`,
  });
  t.like(await explain(project), FOUND);
});

testWithTools('make, with -ffast-math, and nothing written beside the sources', async (t) => {
  const make = (flags) => ['make', 'WORK={work}', 'OUT={out}', `CFLAGS=-MMD -I{include} ${flags}`];
  const project = createScene(
    t,
    'return (y + 1e8f) - 1e8f;',
    [make('-O0'), make('-O2 -ffast-math')],
    {
      'scenes/Makefile': `$(OUT)/sim: $(patsubst %.c,$(WORK)/%.o,${SOURCES.join(' ')})\n\tgcc $^ -o $@
$(WORK)/%.o: %.c\n\tgcc $(CFLAGS) -c $< -o $@\n`,
    },
  );
  const before = readdirSync(join(project.root, 'scenes'));
  const cause = await explain(project);
  t.like(cause, FOUND);
  t.regex(cause.evidence, /calls\. native:other compiles that file with -ffast-math\.$/);
  t.deepEqual(readdirSync(join(project.root, 'scenes')), before);
});

testWithTools(
  'C++ keeps its library, and no function is blamed for sharing a static variable',
  async (t) => {
    const project = createScene(t, '', [oneCommand('g++'), oneCommand('clang++')], {
      'scenes/spread.c': `int next(void);
static int total;
void add(void) { total++; delete new int; }
static int minus(int a, int b) { return a - b; }
float spread(float y) { add(); return total + minus(next(), next()); }`,
    });
    t.like(await explain(project), { ...FOUND, site: undefined });
  },
);

testWithTools('no file is blamed for what the link does', async (t) => {
  const builds = [oneCommand('gcc'), oneCommand('gcc', '-Wl,--defsym=absent=next')];
  const cause = await explain(
    createScene(t, 'extern int absent(void) __attribute__((weak)); return absent ? 1 : 2;', builds),
  );
  t.is(cause.kind, 'unknown');
  t.regex(cause.notTested.join('\n'), /^the compiler, file by file: .*still differs/m);
});

testNeeding('gcc or a CPU with FMA', has('gcc') && hasFma)(
  'fma stays fma, without {flags} too',
  async (t) => {
    const builds = [oneCommand('gcc', '-O2'), oneCommand('gcc', '-O2', '-mfma')];
    t.like(await explain(createScene(t, 'return y * 0.9f + 0.37f;', builds)), {
      kind: 'fma',
      proven: true,
    });
  },
);

testWithEveryTarget(
  'ties in std::sort are pointed to, between two standard libraries',
  async (t) => {
    const target = (...compiler) => ({
      build: [...compiler, '-fno-exceptions', '-I{include}', 'sim.cpp', '-o', '{out}/sim'],
      run: ['{out}/sim'],
    });
    const targets = { native: target('g++'), wasm32: target('clang++', '--target=wasm32-wasi') };
    const create = (sort) =>
      createProject(t, {
        'scenes/sim.cpp': counterProgram({
          top: `#include <algorithm>
// Not this std::sort(), which is a comment.
int first() {
  int ids[100];
  for (int id = 0; id < 100; id++) ids[id] = id;
  std::${sort}(ids, ids + 100, [](int a, int b) { return a % 3 < b % 3; });
  return ids[5];
}`,
          step: 'transform.y = first();',
        }),
        'scenes/sim.scene.js': `export default ${JSON.stringify({ steps: [10], native: { sources: ['sim.cpp'], targets } })};`,
      });
    const cause = await explain(create('sort'), 'node');
    t.false(cause.proven);
    t.regex(
      cause.notTested.join('\n'),
      /^the order of ties in sort \(scenes\/sim.cpp:7\), which libstdc\+\+ and libc\+\+/m,
    );
    t.is(
      (await create('stable_sort').json(['verify', '--no-baseline', '--platform', 'node']))
        .exitCode,
      0,
    );
  },
);
