import test from 'ava';
import { rebaseline, sanity } from '../../dist/index.js';
import { counterScene, createProject } from '../support/project.js';
import { onNodeIn } from './support.js';

const scene = (keys) =>
  counterScene({ steps: '[2]', keys, create: 'x = seed;', step: 'x += input ?? 0;' });

test('--scene-seed and --replay give the result of a scene that has them itself', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': scene('seed: 1,'),
    'scenes/b.scene.js': scene("seed: 7, replay: '../other game.jsonl',"),
    'other game.jsonl': '{"format":1}\n3\n4\n',
  });
  const flags = ['--platform', 'node', '--scene-seed', '7', '--replay', 'other game.jsonl'];
  const own = await sanity(onNodeIn(project, { scenes: ['b'] }));
  const { exitCode, scene: given } = await project.json(['verify', 'a', ...flags]);
  t.is(exitCode, 0);
  t.deepEqual(given.runs[0].stamps, own.scenes[0].runs[0].stamps);
  t.true(given.notRun.some(({ baseline }) => baseline));

  await t.throwsAsync(
    rebaseline({ cwd: project.root, scenes: ['a'], reason: 'x', from: 'reports/report.json' }),
    { name: 'UsageError', message: /made with --scene-seed or --replay/ },
  );
});

test('the command that a finding suggests plays the same game', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene({ step: 'if (seed === 5) x += Math.random();' }),
  });
  const { exitCode, scene } = await project.json(['sanity', '--scene-seed', '5']);
  t.is(exitCode, 1);
  t.regex(scene.findings[0].next, /explain a --scene-seed 5/);
});
