import { createNativeProject, testWithEveryTarget, testWithGcc } from './support.js';

const FUSABLE = 'transform.y = transform.y * 0.9f + 0.37f;';
const UNSIGNED_CHAR = 'if (step == 30) transform.z = (char)200;';
const isAboutFma = (line) => line.startsWith('fused');
const explain = (project, platform) => project.json(['explain', 'sim', '--platform', platform]);

testWithEveryTarget(
  'fma is not proven where turning it off only puts the difference off',
  async (t) => {
    const project = createNativeProject(
      t,
      { step: FUSABLE + UNSIGNED_CHAR },
      { targets: ['native', 'native-arm64'], flags: ['-O2', '{flags}'] },
    );
    const {
      exitCode,
      scene: { divergence },
    } = await explain(project, 'native-arm64');
    t.is(exitCode, 1);
    t.like(divergence, {
      entity: 7,
      field: 'y',
      ulps: 1,
      cause: { kind: 'unknown', proven: false },
    });
    t.regex(divergence.cause.ruledOut[0], /^fused multiply-add alone.*not before step 30[^\n]*$/);
  },
);

testWithEveryTarget('a build that takes no extra flags does not rule fma out', async (t) => {
  const project = createNativeProject(
    t,
    { step: FUSABLE },
    { targets: ['native', 'native-arm64'], flags: ['-O2'] },
  );
  const { cause } = (await explain(project, 'native-arm64')).scene.divergence;
  t.deepEqual([cause.proven, cause.ruledOut.filter(isAboutFma)], [false, []]);
  t.regex(cause.notTested[0], /^fused multiply-add on native and native-arm64. Put \{flags\}/);
});

testWithEveryTarget(
  'fma is not ruled out where the flag reached only part of the program',
  async (t) => {
    const target = (compiler) => ({
      build: [
        [compiler, '-O2', '-c', 'engine.c', '-o', '{out}/engine.o'],
        [compiler, '-O2', '{flags}', '-I{include}', 'sim.c', '{out}/engine.o', '-o', '{out}/sim'],
      ],
      run: ['{out}/sim'],
    });
    const native = {
      sources: ['.'],
      targets: { native: target('gcc'), 'native-arm64': target('aarch64-linux-gnu-gcc') },
    };
    const project = createNativeProject(
      t,
      { top: 'float damp(float);', step: 'transform.y = damp(transform.y);' },
      {},
      {
        'scenes/engine.c': 'float damp(float y) { return y * 0.9f + 0.37f; }',
        'scenes/sim.scene.js': `export default ${JSON.stringify({ steps: [40], native })};`,
      },
    );
    const { cause } = (await explain(project, 'native-arm64')).scene.divergence;
    t.deepEqual([cause.proven, cause.ruledOut.filter(isAboutFma)], [false, []]);
    t.regex(
      cause.notTested[0],
      /^fused multiply-add on native-arm64: -ffp-contract=off did not reach damp\./,
    );
  },
);

testWithEveryTarget(
  'the width of size_t is found in wasm32 down to the field, with no claim about JavaScript',
  async (t) => {
    const project = createNativeProject(
      t,
      { step: 'if (step == 17) transform.qz = sizeof(size_t);' },
      { targets: ['native', 'wasm32'] },
    );
    const { divergence } = (await explain(project, 'node')).scene;
    t.like(divergence, {
      step: 17,
      entity: 7,
      field: 'qz',
      values: ['8', '4'],
      sides: ['native', 'node'],
      cause: { proven: false },
    });
    t.regex(divergence.cause.ruledOut[0], /^fused multiply-add alone[^\n]*at step 17$/);
  },
);

testWithGcc(
  'a flaky program is found down to the reading, and no pinned source of chance is blamed',
  async (t) => {
    const project = createNativeProject(t, {
      top: '#include <unistd.h>',
      report: 'samesim_reading(&scene, "pid", step < 12 ? 0 : getpid());',
    });
    const { verdict, divergence } = (await explain(project, 'native')).scene;
    t.is(verdict, 'flaky');
    t.like(divergence, { step: 12, difference: 'reading', field: 'pid', cause: { proven: false } });
    t.regex(divergence.cause.notTested.join('\n'), /^process ids/m);
  },
);
