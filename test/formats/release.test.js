// What commit 600bedf wrote and offered. The files in its folder are never edited or made again.
import test from 'ava';
import { merge, rebaseline, verify } from '../../dist/index.js';
import { copyRelease } from './support.js';

delete process.env.GITHUB_STEP_SUMMARY;

const SCRIPTS = ['duel', 'f32', 'fixed', 'mm', 'split'];

const resultsOf = ({ scenes }) =>
  scenes.map(({ name, verdict, baseline, stepTrails, runs }) => ({
    name,
    verdict,
    baseline,
    stepTrails,
    stamps: runs.map(({ stamps }) => stamps),
  }));

test('its scenes and replay give the same stamps and trails, and match its baselines', async (t) => {
  const project = copyRelease(t);
  const report = await verify({ cwd: project.root, scenes: SCRIPTS });
  t.is(report.exitCode, 0);
  t.like(resultsOf(report), resultsOf(project.readJson('stored/match.json')));
});

for (const [whole, parts] of [
  ['match', ['match']],
  ['native', ['native']],
  ['diverged', ['diverged']],
  ['unverified', ['unverified']],
  ['merged', ['shard-1', 'shard-2']],
]) {
  test(`merge keeps every key of its report "${whole}", and makes the page`, async (t) => {
    const project = copyRelease(t);
    const { exitCode, settings, scope, scenes } = project.readJson(`stored/${whole}.json`);
    await merge({ cwd: project.root, files: parts.map((part) => `stored/${part}.json`) });
    t.like(project.readJson('reports/report.json'), { exitCode, settings, scope, scenes });
    const page = project.read('reports/report.html');
    t.true(scenes.every(({ runs }) => page.includes(runs.at(-1).trail)));
    t.notRegex(page, /undefined|NaN/);
  });
}

test('rebaseline --from its merged report writes its baselines, byte for byte', async (t) => {
  const project = copyRelease(t);
  // duel bundles portable-math, so each release builds other code from it.
  const scenes = SCRIPTS.filter((name) => name !== 'duel');
  const read = () => scenes.map((name) => project.read(`baselines/${name}.json`));
  const stored = read();
  project.remove('baselines');
  await rebaseline({
    cwd: project.root,
    scenes,
    from: 'stored/merged.json',
    reason: 'första',
  });
  t.deepEqual(read(), stored);
});
