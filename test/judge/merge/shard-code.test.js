import test from 'ava';
import { counterScene, createProject } from '../../support/project.js';

const onNode = { 'samesim.config.json': { platforms: ['node'] } };

test.serial('shards of different code are refused, although they share no scene', async (t) => {
  const scene = counterScene({ top: "import speed from '../engine.js';", step: 'x += speed;' });
  const project = createProject(t, {
    ...onNode,
    'scenes/a.scene.js': scene,
    'scenes/b.scene.js': scene,
  });
  for (const shard of [1, 2]) {
    project.write('engine.js', `export default ${shard};`);
    await project.run([
      'verify',
      '--no-baseline',
      '--shard',
      `${shard}/2`,
      '--reports',
      `out/${shard}`,
    ]);
  }
  const { exitCode, stderr } = await project.run(['merge', 'out']);
  t.is(exitCode, 2);
  t.regex(stderr, /differ in the bundle of a/);
});

test.serial("a run that stops early does not leave the last run's reports", async (t) => {
  const project = createProject(t, { ...onNode, 'scenes/a.scene.js': counterScene() });
  await project.run(['verify', '--no-baseline']);
  t.true(project.exists('reports/junit.xml'));
  project.write('scenes/a.scene.js', 'export default {');
  t.is((await project.run(['verify', '--no-baseline'])).exitCode, 2);
  t.false(project.exists('reports/report.json') || project.exists('reports/junit.xml'));
});
