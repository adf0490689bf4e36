// Each numbered folder holds files of that format. They are never edited or made again.
import test from 'ava';
import { createProject } from '../support/project.js';

for (const format of [1]) {
  test.serial(
    `a baseline, a replay and a report in format ${format} still open, whole`,
    async (t) => {
      const project = createProject(t);
      project.copy(`test/formats/${format}`, '.');
      const stored = project.readJson('stored-report.json').scenes[0];
      const verified = await project.json(['verify', '--platform', 'node']);
      t.like(verified, { exitCode: 0, scene: { verdict: 'match' } });
      t.deepEqual(verified.scene.runs[0].stamps.at(-1).readings, {
        rng: '7n',
        x: 1.25,
        zero: '-0',
      });

      const merged = await project.json(['merge', 'stored-report.json']);
      t.like(merged, {
        exitCode: 0,
        scene: {
          verdict: 'match',
          runs: stored.runs,
          baseline: stored.baseline,
          stepTrails: stored.stepTrails,
        },
      });
    },
  );

  test.serial(`dumps in format ${format} still open, and still replay`, async (t) => {
    const project = createProject(t);
    project.copy(`test/formats/${format}/dumps`, '.');
    const flags = ['--scene', 'duel', '--platform', 'node'];
    const { report } = await project.json(['diff', 'alice.desync', 'bob.desync', ...flags]);
    t.like(report, {
      exitCode: 1,
      dumps: [{ seed: 7, steps: 5, keptFromStep: 3, about: 'Åsa, 1.0' }, { steps: 6 }],
      divergence: {
        kind: 'simulation',
        step: 4,
        path: 'units.get("hero").x',
        values: ['9.5', '9.75'],
      },
      replays: [{ agrees: true }, { agrees: false }],
    });
  });
}
