import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { condaPrefix } from '../../scripts/install/conda.ts';
import { testNeeding } from '../support/needs.js';
import { createProject } from '../support/project.js';
import { hasEveryTarget, platformsOf } from './support.js';

const include = join(condaPrefix('entt'), 'include');
const test = testNeeding('EnTT, a compiler or QEMU', hasEveryTarget && existsSync(include));

// One project for all three, since EnTT is slow to compile and they share builds.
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

  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'Start'],
  ]) {
    await execa('git', args, { cwd: project.root });
  }
  useScene('swarm', { flags: ['-ffp-contract=off'], args: ['--half-rate', '--sparks-when-drawn'] });
  const { scene } = await run('explain', 'swarm', '--platform', 'native');
  t.is(scene.verdict, 'changed');
  t.like(scene.runs[0].stamps[1], { entities: 54, skipped: 3 });
  t.like(scene.divergence, {
    step: 50,
    difference: 'order',
    cause: { kind: 'change', proven: true },
  });
  t.regex(scene.divergence.cause.summary, /in scenes\/swarm.scene.js:2$/);
});
