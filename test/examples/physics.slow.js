import test from 'ava';
import { createProject } from '../support/project.js';
import { plainDigests } from '../support/reference.js';

function exampleProject(t) {
  const project = createProject(t);
  for (const folder of ['scenes', 'baselines']) project.copy(`examples/physics/${folder}`, folder);
  project.linkPackages();
  return project;
}

test.serial(
  "each engine's example matches on Node and Chromium, and a plain runner gives the same digests",
  async (t) => {
    const { exitCode, report } = await exampleProject(t).json(['verify']);
    t.is(exitCode, 0);
    t.deepEqual(
      report.scenes.map(({ name, verdict }) => `${name} ${verdict}`),
      ['box2d match', 'cannon match', 'matter match', 'rapier match'],
    );
    for (const { name, runs } of report.scenes) {
      const { default: scene } = await import(`../../examples/physics/scenes/${name}.scene.js`);
      t.deepEqual(
        runs[0].stamps.map(({ digest }) => digest),
        await plainDigests(scene),
      );
    }
  },
);

test.serial(
  'without portable maths, explain finds the guilty call inside Matter.js and the cure works',
  async (t) => {
    const project = exampleProject(t);
    project.write(
      'scenes/matter.scene.js',
      project.read('scenes/matter.scene.js').replace("import 'samesim/portable-math';", ''),
    );
    // The variation makes sure of a difference on any pair of runtimes.
    const {
      exitCode,
      scene: { divergence },
    } = await project.json([
      'explain',
      'matter',
      '--no-baseline',
      '--platform',
      'node',
      '--variation',
      'math',
    ]);
    t.is(exitCode, 1);
    t.like(divergence, { cause: { kind: 'math', proven: true }, cure: { outcome: 'works' } });
    const [, file, line] = /^(matter-js\/.*):(\d+)$/.exec(divergence.cause.site);
    t.true(
      project.read(`node_modules/${file}`).split('\n')[line - 1].includes(divergence.cause.name),
    );
  },
);
