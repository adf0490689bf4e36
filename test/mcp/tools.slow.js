import test from 'ava';
import { createMonitor } from '../../dist/kit/monitor.js';
import { commitAll, git } from '../support/git.js';
import { counterScene, createProject } from '../support/project.js';
import { connect } from './support.js';

const ON_NODE = { 'samesim.config.json': { platforms: ['node'] } };

test("hunt's find goes straight into explain", async (t) => {
  const project = createProject(t, {
    ...ON_NODE,
    'scenes/a.scene.js': counterScene({
      keys: 'inputs: (random) => ({ fire: random() < 0.01 }),',
      step: 'if (input?.fire) x += Math.random();',
    }),
  });
  const { call } = await connect(t, project);
  const { exitCode, scenes } = await call('hunt', { scene: 'a', tries: 100 });
  t.is(exitCode, 1);
  const { seed: sceneSeed, replay, step } = scenes[0].found;
  const explained = await call('explain', { scene: 'a', sceneSeed, replay });
  t.like(explained.scenes[0].divergence, { step, cause: { kind: 'random' }, drift: undefined });
  t.is(
    explained.next,
    `npx samesim verify a --scene-seed ${sceneSeed} --replay ${replay} --platform node`,
  );
});

test('bisect, diff and doctor give their answers', async (t) => {
  const project = createProject(t, { ...ON_NODE, 'scenes/a.scene.js': counterScene() });
  await commitAll(project);
  project.write('scenes/a.scene.js', counterScene({ step: 'if (n > 4) x++;' }));
  await commitAll(project);
  for (const hp of [1, 2]) {
    const monitor = createMonitor({ seed: 1 });
    monitor.step(null, { hp });
    project.write(`${hp}.desync`, monitor.dump());
  }
  const { call } = await connect(t, project);
  const { stdout: commit } = await git(project, 'rev-parse', 'HEAD');
  t.like(await call('bisect', { scene: 'a', good: 'HEAD~' }), {
    scenes: [{ commit, divergence: { step: 5 } }],
    next: `git show ${commit.slice(0, 10)}`,
  });
  t.like(await call('diff', { files: ['1.desync', '2.desync'] }), {
    exitCode: 1,
    divergence: { step: 1, path: 'hp', values: ['1', '2'], tree: undefined },
  });
  t.like(await call('doctor', { platforms: ['node'] }), { ok: true, platforms: [{ works: true }] });
});

test('the gates and the index answer from the source as it is at each call', async (t) => {
  const rules = (body) => `/** @probe */
function peek() {}
function stub() {}
/**
 * Keeps a number between two bounds.
 * @gtag maths
 */
export function clamp(value, low, high) {
  ${body}
  return Math.min(Math.max(value, low), high);
}
`;
  const project = createProject(t, {
    ...ON_NODE,
    'package.json': { type: 'module' },
    'eslint.config.js': `import { defineConfig } from 'eslint/config';
      import samesim from '${new URL('../../dist/kit/eslint.js', import.meta.url)}';
      console.log('a config that prints');
      export default defineConfig({ files: ['sim/**'], extends: [samesim] });`,
    'sim/rules.js': rules(''),
    'scenes/a.scene.js': counterScene({
      top: "import { clamp } from '../sim/rules.js';",
      keys: "pipeline: { order: ['move'], signals: [] },",
      step: 'x = clamp(x, 0, 99);',
    }),
  });
  project.linkPackages();
  const { call } = await connect(t, project);
  t.like(await call('check'), { ok: true, gatedFileCount: 1 });
  t.deepEqual((await call('warden_holes')).holes, []);

  project.write(
    'sim/rules.js',
    rules('stub(); peek(); Math.random(); // TODO [2999-01-01]: round'),
  );
  const site = { file: 'sim/rules.js', line: 9 };
  t.like(await call('check'), { exitCode: 1, findings: [site] });
  t.like(await call('warden_holes'), { holes: [site] });
  t.like(await call('warden_probes'), { probes: [site] });
  t.like(await call('warden_debt'), { debts: [site] });
  t.like(await call('warden_find', { query: 'bounds' }), { matches: [{ name: 'clamp' }] });
  t.regex(JSON.stringify(await call('warden_graph', { name: 'clamp' })), /Math\.min/);
  t.regex(JSON.stringify((await call('warden_tags')).tags), /maths.*clamp/);
  t.like(await call('warden_pipeline'), { scenes: [{ pipeline: { order: ['move'] } }] });
  project.write('scenes/broken.scene.js', 'export default {');
  t.regex((await call('export', { scene: 'a' })).error, /holes or probes: .*sim\/rules\.js:9/);
});
