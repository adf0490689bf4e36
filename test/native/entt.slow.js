import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { condaPrefix } from '../../scripts/install/conda.ts';
import { testNeeding } from '../support/needs.js';
import { createProject } from '../support/project.js';
import { hasEveryTarget, platformsOf } from './support.js';

const include = join(condaPrefix('entt'), 'include');
const test = testNeeding('EnTT, a compiler or QEMU', hasEveryTarget && existsSync(include));

// Each command compiles EnTT anew, which is slow.
test('on EnTT: the targets agree without contraction, arm64 differs with it, and a decorative entity changes the hash', async (t) => {
  const project = createProject(t);
  for (const file of ['scenes', 'swarm.cpp', 'swarm-scene.js', 'samesim.config.json'])
    project.copy(`examples/entt/${file}`, file);
  const run = (...args) => project.json(args, { env: { CPATH: include } });
  const useScene = (name, options) =>
    project.write(
      `scenes/${name}.scene.js`,
      `import { swarmScene } from '../swarm-scene.js';\nexport default swarmScene(${JSON.stringify(options)});`,
    );

  const agreed = await run('rebaseline', '--reason', 'first baseline');
  t.is(agreed.exitCode, 0, agreed.all);
  t.deepEqual(platformsOf(agreed.scene).sort(), [
    'chromium',
    'native',
    'native',
    'native',
    'native-arm64',
    'node',
  ]);
  t.like(agreed.scene.runs[0].stamps[1], { step: 600, entities: 54, skipped: 3 });

  useScene('default-flags', {});
  const fused = await run('explain', 'default-flags', '--platform', 'native-arm64');
  t.deepEqual([fused.exitCode, fused.scene.verdict], [1, 'diverged']);
  t.like(fused.scene.divergence, {
    difference: 'value',
    sides: ['native', 'native-arm64'],
    cause: { kind: 'fma', proven: true },
    cure: { outcome: 'works' },
  });

  useScene('trap', { flags: ['-ffp-contract=off'], args: ['--sparks-when-drawn'] });
  const trap = await run('explain', 'trap', '--platform', 'native');
  t.deepEqual([trap.exitCode, trap.scene.verdict], [1, 'fragile']);
  t.like(trap.scene.divergence, {
    step: 50,
    difference: 'order',
    entity: 24,
    skippedOnlyOn: [[27], []],
    cause: { kind: 'half-rate', proven: true },
  });
  const [plain, halfRate] = ['plain', 'half-rate'].map(
    (name) => trap.scene.runs.find(({ variation }) => variation === name).stamps[1],
  );
  t.deepEqual(plain, agreed.scene.runs[0].stamps[1]);
  t.like(halfRate, { entities: 54, skipped: 3 });
  t.not(halfRate.digest, plain.digest);
});
