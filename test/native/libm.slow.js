import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { testNeeding } from '../support/needs.js';
import { createProject } from '../support/project.js';
import { counterProgram, has, hasEveryTarget } from './support.js';

const testWithMusl = testNeeding('a compiler, QEMU or Emscripten', hasEveryTarget && has('emcc'));

const WASI = ['clang', '--target=wasm32-wasi'];
// The calls of tanf differ too, and earlier, but they reach nothing.
const WAVE = `#include <math.h>
volatile float unused;
float wave(float angle) {
  unused = tanf(angle * 0.01f);
  float across = cosf(angle);
  float along = sinf(angle);
  return angle > 40 ? along : across * 0;
}
#define engine_tanh tanhf
float squash(float x) {
  return engine_tanh(x);
}
`;

function createScene(t, call, compilers, flags = ['{flags}']) {
  const target = (compiler) => ({
    build: [
      ...compiler,
      '-O2',
      '-ffp-contract=off',
      ...flags,
      '-I{include}',
      'sim.c',
      'wave.c',
      '-lm',
      '-o',
      '{out}/sim',
    ],
    run: ['{out}/sim'],
  });
  const targets = Object.fromEntries(
    Object.entries(compilers).map(([name, words]) => [name, target(words)]),
  );
  return createProject(t, {
    'scenes/wave.c': WAVE,
    'scenes/sim.c': counterProgram({
      top: 'float wave(float), squash(float);',
      step: `transform.y = ${call};`,
    }),
    'scenes/sim.scene.js': `export default ${JSON.stringify({ steps: [600], native: { sources: ['sim.c', 'wave.c'], targets } })};`,
  });
}

const explain = async (project, platform, options) =>
  (await project.json(['explain', 'sim', '--platform', platform], options)).scene.divergence;

testWithMusl('the call that matters is named, and the cure works as it is printed', async (t) => {
  const compilers = { native: ['gcc'], wasm32: WASI, 'native-arm64': ['aarch64-linux-gnu-gcc'] };
  const call = 'wave(step * 0.37f)';
  const project = createScene(t, call, compilers);
  const { step, cause, origin, cure, values } = await explain(project, 'node');
  t.like(cause, { kind: 'libm', proven: true, name: 'sinf', step, site: 'scenes/wave.c:6' });
  t.is(Math.fround(/\((.*)\)/.exec(cause.call)[1]), Math.fround(step * Math.fround(0.37)));
  t.deepEqual(origin.values.map(Math.fround), values.map(Math.fround));
  t.regex(cause.evidence, /earlier ones were harmless/);
  t.is(cure.outcome, 'works');

  const [, header, flags] = /^copy (\S+).*?`(.*?)`/.exec(cure.summary);
  const twin = createScene(t, `${call} + squash(step / 2048.0f)`, compilers, flags.split(' '));
  copyFileSync(join(project.root, header), join(twin.root, 'scenes/portable-libm.h'));
  const { exitCode } = await twin.json([
    'verify',
    '--no-baseline',
    '--platform',
    'node,native-arm64',
  ]);
  t.is(exitCode, 0);
});

testWithMusl(
  "without {flags} the call is still proven, and a tail call gets no caller's line",
  async (t) => {
    const project = createScene(t, 'squash(step * 0.003f)', { native: ['gcc'], wasm32: WASI }, [
      '-g',
    ]);
    const { cause, origin, cure } = await explain(project, 'node');
    t.like(cause, { kind: 'libm', proven: true, name: 'tanhf' });
    t.is(origin, undefined);
    t.is(cure.outcome, 'not tried');
    t.regex(cure.summary, /Put \{flags\}/);
  },
);

testWithMusl(
  "two programs are given each other's results, and only the cure needs musl",
  async (t) => {
    const compilers = { native: ['gcc'], 'native-arm64': ['aarch64-linux-gnu-gcc'] };
    const project = createScene(t, 'squash(step / 2048.0f)', compilers);
    const { cause, cure } = await explain(project, 'native-arm64', {
      env: { SAMESIM_MUSL: 'nowhere' },
    });
    t.like(cause, { kind: 'libm', proven: true, name: 'tanhf', site: 'scenes/wave.c:11' });
    t.is(cure.outcome, 'not tried');
    t.regex(cure.summary, /SAMESIM_MUSL is nowhere.*apt-get install emscripten/);
  },
);

testWithMusl('a static program is proven by a rebuild', async (t) => {
  const project = createScene(t, 'squash(step * 0.003f)', {
    native: ['gcc', '-static'],
    wasm32: WASI,
  });
  const { cause } = await explain(project, 'node');
  t.like(cause, { kind: 'libm', proven: true, name: undefined });
});

testWithMusl('libm is not blamed for another difference', async (t) => {
  const project = createScene(
    t,
    'squash(step * 0.003f) + sizeof(long)',
    { native: ['gcc'], wasm32: WASI },
    [],
  );
  const { cause } = await explain(project, 'node');
  t.like(cause, { kind: 'unknown', ruledOut: [] });
  t.regex(cause.notTested.join('\n'), /^libm on node/m);
});
