import { readdirSync } from 'node:fs';
import test from 'ava';
import { rebaseline, verify } from '../../dist/index.js';
import { counterScene, createProject } from '../support/project.js';
import { digestOf, trailOf } from '../support/reference.js';
import { onNodeIn } from './support.js';

const config = { platforms: ['node'] };
const run = (project, ...args) => project.run(['rebaseline', '--reason', 'because', ...args]);
const store = (project, options) =>
  rebaseline(onNodeIn(project, { reason: 'because', ...options }));
const refusal = (message) => ({ name: 'UsageError', message });

test.serial(
  'it stores a stable file, says what moved, and leaves unchanged files byte for byte',
  async (t) => {
    const scene = (step) =>
      counterScene({ steps: '[1]', step, hooks: 'readings: () => ({ hp: x, rng: 7n }),' });
    const project = createProject(t, {
      'samesim.config.json': config,
      'scenes/moves.scene.js': scene(''),
      'scenes/stays.scene.js': scene(''),
    });
    t.regex((await run(project)).stdout, /Baselines: 2 new/);
    const states = [0, 1].map((x) => ({
      entities: [[x, 0, 0, 0, 0, 0, 1]],
      readings: { hp: x, rng: 7n },
    }));
    const stamp = {
      step: 1,
      digest: digestOf('f64', states[1].entities),
      entities: 1,
      trail: trailOf('f64', states),
      readings: { hp: 1, rng: '7n' },
    };
    t.is(
      project.read('baselines/stays.json'),
      `${JSON.stringify({ format: 1, reason: 'because', platforms: ['node'], layout: 'f64', stamps: [stamp] }, null, 2)}\n`,
    );

    const asGitSavedIt = `\ufeff${project.read('baselines/stays.json').replaceAll('\n', '\r\n')}`;
    project.write('baselines/stays.json', asGitSavedIt);
    project.write('scenes/moves.scene.js', scene('x++;'));
    const { exitCode, stdout } = await project.run(['rebaseline', '--reason', 'faster']);
    t.is(exitCode, 0);
    t.regex(stdout, /moves: changed: .*hp 1 -> 2\nBaselines: 1 of 2 changed, 1 did not/);
    t.is(project.read('baselines/stays.json'), asGitSavedIt);
    t.is(project.readJson('baselines/moves.json').reason, 'faster');
    t.deepEqual(readdirSync(project.path('baselines')), ['moves.json', 'stays.json']);
  },
);

test.serial(
  'it refuses scenes that disagree, fail or have holes, and stores the rest',
  async (t) => {
    const project = createProject(t, {
      'samesim.config.json': { ...config, variations: ['sound'] },
      'scenes/flaky.scene.js': counterScene({ step: 'x += Math.random();' }),
      'scenes/fragile.scene.js': counterScene({ hooks: 'audio() { x++; },' }),
      'scenes/good.scene.js': counterScene(),
      'scenes/holed.scene.js': counterScene({ keys: "holes: ['aim.ts: lead the target']," }),
      'scenes/throws.scene.js': counterScene({ step: 'null.x;' }),
    });
    // Naming another variation does not get round the configured one.
    t.is((await store(project, { variations: ['rerun'] })).exitCode, 1);
    t.deepEqual(readdirSync(project.path('baselines')), ['good.json']);
    const holed = await run(project, 'holed');
    t.is(holed.exitCode, 3);
    t.regex(holed.stdout, /holed: refused: it has unfinished code: aim.ts: lead the target/);
    for (const reason of [undefined, ' '])
      await t.throwsAsync(store(project, { reason }), refusal(/needs a reason/));
  },
);

test.serial('it does not leave out a platform unless told to', async (t) => {
  const project = createProject(t, {
    'samesim.config.json': {
      ...config,
      platformSettings: { other: { kind: 'node', path: process.execPath } },
    },
    'scenes/a.scene.js': counterScene(),
  });
  await store(project, { platforms: ['other'] });
  const stored = project.read('baselines/a.json');
  project.write('scenes/a.scene.js', counterScene({ step: 'x++;' }));
  await t.throwsAsync(store(project), refusal(/--drop-platform other/));
  t.is(project.read('baselines/a.json'), stored);
  t.is((await run(project, '--drop-platform', 'other')).exitCode, 0);
  t.deepEqual(project.readJson('baselines/a.json').platforms, ['node']);
});

test.serial('a baseline whose scene is gone fails a whole run until it is pruned', async (t) => {
  const project = createProject(t, {
    'samesim.config.json': config,
    'scenes/a.scene.js': counterScene(),
  });
  await store(project);
  project.write('baselines/b.json', project.read('baselines/a.json'));
  t.like(await verify(onNodeIn(project)), {
    exitCode: 3,
    orphanBaselines: ['b'],
    scenes: [{ verdict: 'match' }],
  });
  t.is((await verify(onNodeIn(project, { scenes: ['a'] }))).exitCode, 0);
  project.write('baselines/notes.json', { mine: true });
  await t.throwsAsync(rebaseline(onNodeIn(project, { prune: true })), refusal(/notes\.json/));
  t.true(project.exists('baselines/notes.json'));
  project.remove('baselines/notes.json');
  t.is((await project.run(['rebaseline', '--prune'])).exitCode, 0);
  t.deepEqual(readdirSync(project.path('baselines')), ['a.json']);
  t.is((await verify(onNodeIn(project))).exitCode, 0);
});
