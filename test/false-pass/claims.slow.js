// explain must claim only what it tested.
import test from 'ava';
import { commitAll } from '../support/git.js';
import { counterScene, createProject } from '../support/project.js';

test('if the old packages cannot be installed, nothing since the revision is ruled out', async (t) => {
  const lockAt = (version) =>
    JSON.stringify({ packages: { 'node_modules/physics': { version } } }, null, 2);
  const project = createProject(t, {
    '.gitignore': 'node_modules\nreports\n',
    'samesim.config.json': { platforms: ['node'] },
    'package-lock.json': lockAt('1.0.0'),
    'node_modules/physics/index.js': 'export default 1;',
    'scenes/a.scene.js': counterScene({
      top: "import gravity from 'physics';",
      step: 'x += gravity;',
    }),
  });
  await project.run(['rebaseline', '--reason', 'first']);
  await commitAll(project);
  project.write('package-lock.json', lockAt('2.0.0'));
  project.write('node_modules/physics/index.js', 'export default 2;');

  const explain = (...args) =>
    project.run(['explain', 'a', '--against', 'HEAD', ...args], {
      env: { npm_config_offline: 'true' },
    });
  const { exitCode, stdout } = await explain();
  t.is(exitCode, 1);
  t.notRegex(stdout, /ruled out/);
  t.regex(stdout, /not tested: other versions of physics/);
  t.like(project.readJson('reports/report.json').scenes[0].divergence.cause, {
    proven: false,
    ruledOut: [],
  });
  t.is((await explain('--no-baseline')).exitCode, 3);
});

test('two values that swapped are not called another order', async (t) => {
  const scene = `export default { steps: [3], layout: 'f64', create() {
    const xs = [1, 2, 3];
    return {
      step() { xs[2]++; if (typeof document === 'object' && xs[2] === 5) [xs[0], xs[1]] = [xs[1], xs[0]]; },
      transforms(out) { xs.forEach((x, id) => out.add2d(id, x, 0, 0)); },
    };
  } };`;
  const { stdout } = await createProject(t, { 'scenes/a.scene.js': scene }).run(['explain', 'a']);
  t.regex(stdout, /at step 2\n {2}entity 0, x: 1 .* against 2 /);
  t.notRegex(stdout, /another order|reorder|creates and destroys/);
});
