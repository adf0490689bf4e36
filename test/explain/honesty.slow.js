import { symlinkSync } from 'node:fs';
import test from 'ava';
import { commitAll, git } from '../support/git.js';
import { counterScene, createProject, runCounter } from '../support/project.js';

const onNode = ['--platform', 'node'];

test.serial(
  'a cause that no experiment shows is unknown, with the right step and entity, whatever harmless calls there are',
  async (t) => {
    const step = 'Math.random(); performance.now(); if (n === 21) x += isOdd;';
    const project = createProject(t, {
      'scenes/a.scene.js': counterScene({
        top: runCounter(t),
        create: 'const isOdd = runNumber() % 2;',
        step,
      }),
    });
    const { exitCode, scene } = await project.json(['explain', 'a', ...onNode]);
    t.is(exitCode, 1);
    t.like(scene.divergence, {
      step: 21,
      entity: 'a',
      field: 'x',
      cause: { kind: 'unknown', proven: false },
    });
    t.regex(scene.divergence.cause.ruledOut[0], /Math\.random/);
  },
);

test.serial(
  'Math calls that differ harmlessly are not blamed for a difference between platforms',
  async (t) => {
    const step =
      "for (let i = 0; i < 50; i++) Math.exp(n / 7 + i / 13); if (n === 30 && typeof document === 'object') x = -x;";
    const { scene } = await createProject(t, { 'scenes/a.scene.js': counterScene({ step }) }).json([
      'explain',
      'a',
    ]);
    t.like(scene.divergence, {
      step: 30,
      values: ['30', '-30'],
      cause: { kind: 'unknown', proven: false },
    });
    t.is(scene.divergence.cause.ruledOut.length, 4);
    t.like(scene.divergence.drift.distances, [
      { step: 29, distance: 0 },
      { step: 30, distance: 60 },
    ]);
  },
);

test.serial('a difference that does not come back, and a run that fails, are exit 3', async (t) => {
  const project = createProject(t, {
    'scenes/once.scene.js': counterScene({
      top: runCounter(t),
      create: 'x = +(runNumber() === 1);',
      steps: '[1]',
    }),
    'scenes/throws.scene.js': counterScene({ step: 'null.x;' }),
  });
  t.like(await project.json(['explain', 'once', ...onNode]), {
    exitCode: 3,
    scene: { verdict: 'flaky', divergence: { step: 0, cause: { proven: false } } },
  });
  t.like(await project.json(['explain', 'throws', ...onNode]), {
    exitCode: 3,
    scene: { verdict: 'unverified' },
  });
});

test.serial(
  'a variation under which a flaky scene happened to differ is not its cause',
  async (t) => {
    // In the check's five runs, chance strikes just where the code is minified.
    const create = `const run = runNumber(), isMinified = function named() {}.name !== 'named';
      x = +(run <= 5 ? isMinified : run % 4 === 2);`;
    const project = createProject(t, {
      'scenes/a.scene.js': counterScene({ top: runCounter(t), create, steps: '[1]' }),
    });
    const { scene } = await project.json(['explain', 'a', ...onNode, '--variation', 'minify']);
    t.like(scene, {
      verdict: 'fragile',
      divergence: { cause: { kind: 'unknown', proven: false } },
    });
    t.is(scene.divergence.sides[1], 'another');
  },
);

test.serial("Node's own crypto is found too", async (t) => {
  const scene = counterScene({
    top: "import { randomBytes } from 'node:crypto';",
    step: 'if (n === 3) x += randomBytes(4).readUInt32LE();',
  });
  const {
    scene: { divergence },
  } = await createProject(t, { 'scenes/a.scene.js': scene }).json(['explain', 'a', ...onNode]);
  t.like(divergence, {
    step: 3,
    cause: {
      kind: 'random',
      name: 'crypto.randomBytes',
      site: 'scenes/a.scene.js:6',
      proven: true,
    },
  });
});

test.serial(
  '--against finds what a change moved, in a workspace package too, and touches nothing',
  async (t) => {
    const project = createProject(t, {
      '.gitignore': 'node_modules\nreports\n',
      'game/scenes/a.scene.js': counterScene({
        top: "import { push } from 'rules'; import scale from 'installed';",
        step: 'x += push(n) * scale;',
      }),
      'rules/index.js': 'export const push = (n) => 0;',
      'node_modules/installed/index.js': 'export default 1;',
    });
    symlinkSync(project.path('rules'), project.path('node_modules/rules'), 'junction');
    const inGame = { cwd: project.path('game') };
    const explain = (...args) => project.json(['explain', 'a', ...onNode, ...args], inGame);
    t.regex((await explain('--against', 'HEAD')).stderr, /not in a git repository/);
    await project.run(['rebaseline', '--reason', 'first', ...onNode], inGame);
    await commitAll(project);
    t.is((await explain('--against', 'HEAD')).exitCode, 0);
    t.regex((await explain('--against', 'nope')).stderr, /"nope" is not a revision/);

    project.write('rules/index.js', 'export const push = (n) => (n === 23 ? 2 ** -48 : 0);');
    const expected = {
      exitCode: 1,
      scene: {
        verdict: 'changed',
        divergence: {
          step: 23,
          entity: 'a',
          field: 'x',
          ulps: 1,
          cause: { kind: 'change', proven: true },
        },
      },
    };
    const against = await explain('--against', 'HEAD', '--no-baseline');
    t.like(against, expected);
    t.is(against.scene.divergence.cause.summary, 'the changes since HEAD, in ../rules/index.js:1');
    t.like(await explain(), expected, 'the commit that stored the baseline is the default');
    t.is((await git(project, 'status', '--porcelain')).stdout, ' M rules/index.js');

    await project.run(['rebaseline', '--reason', 'not committed', ...onNode], inGame);
    project.write(
      'rules/index.js',
      'export const push = (n) => (n === 23 ? 2 ** -48 : +(n === 30));',
    );
    t.like(
      await explain(),
      { exitCode: 1, scene: { divergence: { step: 40, cause: { kind: 'unknown' } } } },
      'that commit no longer gives the baseline',
    );

    await git(project, 'rm', '--cached', '--force', 'rules/index.js');
    await git(project, 'commit', '--no-gpg-sign', '--message', 'Make the rules a build product');
    const borrowed = await explain('--against', 'HEAD', '--no-baseline');
    t.is(borrowed.exitCode, 3);
    t.regex(borrowed.scene.findings[0].message, /git does not hold \.\.\/rules\/index\.js/);
  },
);
