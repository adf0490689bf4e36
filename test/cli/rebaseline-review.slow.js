import { readdirSync } from 'node:fs';
import test from 'ava';
import { commitAll } from '../support/git.js';
import { createProject } from '../support/project.js';

/** From step 7 on, ball N of four moves by N times (3, 4) times `speed` at each step. */
const scene = ({ speed = 1, spawn = false } = {}) => `export default {
  steps: [5, 10, 20], layout: 'f64',
  create() {
    const balls = [0, 1, 2, 3].map((id) => ({ x: 0, y: 0, id: 'b|\`' + id }));
    let n = 0;
    return {
      step() {
        if (++n < 7) return;
        balls.slice(0, 4).forEach((ball, at) => { ball.x += 3 * at * ${speed}; ball.y += 4 * at * ${speed}; });
        if (${spawn} && n === 15) balls.push({ x: 0, y: 0, id: 'new' });
      },
      transforms(out) { for (const { id, x, y } of balls) out.add(id, x, y, 0, 0, 0, 0, 1); },
      state: () => ({ balls }),
      readings: () => ({ far: balls[3].x, n }),
    };
  },
};`;

async function createMoved(t, { isCommitted = true } = {}) {
  const project = createProject(t, {
    '.gitignore': 'reports\n',
    'samesim.config.json': { platforms: ['node'] },
    'scenes/moves.scene.js': scene(),
    'scenes/stays.scene.js': scene(),
  });
  await project.run(['rebaseline', '--reason', 'first']);
  if (isCommitted) await commitAll(project);
  project.write('scenes/moves.scene.js', scene({ speed: 2, spawn: true }));
  return project;
}

function readFiles(project) {
  return ['baselines', 'reports'].flatMap((folder) =>
    readdirSync(project.path(folder)).map((name) => [name, project.read(`${folder}/${name}`)]),
  );
}

const spread = (differing, total, added, name, distance) => ({
  differing,
  total,
  added,
  removed: 0,
  example: { name, distance },
});

const MEASURES = [
  {
    step: 7,
    entities: spread(3, 4, 0, 'b|`3', 15),
    paths: spread(6, 12, 0, 'balls[3].y', 12),
    readings: spread(1, 2, 0, 'far', 9),
  },
  {
    step: 20,
    entities: spread(4, 5, 1, 'b|`3', 14 * 15),
    paths: spread(7, 13, 1, 'balls[3].y', 14 * 12),
    readings: spread(1, 2, 0, 'far', 14 * 9),
  },
];

test.serial('a dry run writes nothing, and says what the real one then does', async (t) => {
  const project = await createMoved(t);
  project.write('scenes/fresh.scene.js', scene());
  project.write('baselines/gone.json', project.read('baselines/stays.json'));
  const before = readFiles(project);
  const args = ['rebaseline', '--prune', '--reason', 'faster'];
  const { report: dry, exitCode } = await project.json([...args, '--dry-run']);
  t.is(exitCode, 0);
  t.deepEqual(readFiles(project), before);
  t.like(dry, {
    isDryRun: true,
    pruned: ['gone'],
    baselines: [
      { outcome: 'new' },
      { outcome: 'changed', movement: { step: 7, measures: MEASURES } },
      { outcome: 'unchanged', movement: undefined },
    ],
  });
  const { stdout: markdown } = await project.run([...args, '--dry-run', '--markdown']);
  const row = '| `moves` | from step 7 | 7 | 3 of 4 entities | ``b\\|`3`` | 15 |';
  t.true(markdown.includes(row), markdown);
  t.regex(markdown, /dry run/);

  // With the change committed, the old result comes from the baseline's commit.
  await commitAll(project);
  const { stdout } = await project.run(args);
  t.true(
    stdout.includes(
      'moves moved from step 7\n  at step 7: 3 of 4 entities, most of all b|`3 by 15',
    ),
    stdout,
  );
  t.deepEqual(project.readJson('reports/report.json').baselines, dry.baselines);
  t.true(project.read('reports/summary.md').includes(row));
  t.notRegex(stdout + project.read('reports/summary.md'), /dry run/);
  t.is((await project.run(['verify'])).exitCode, 0);
});

test.serial('with no commit that gives the old result, it has only the stamps', async (t) => {
  const project = await createMoved(t, { isCommitted: false });
  const movement = async (...args) =>
    (await project.json(['rebaseline', 'moves', '--dry-run', ...args])).report.baselines[0]
      .movement;
  const fromStamps = {
    step: 10,
    after: 5,
    measures: [{ step: 20, readings: MEASURES[1].readings }],
  };
  t.like(await movement(), {
    ...fromStamps,
    notMeasured: 'git holds no commit to make the old result from',
  });
  // Other code than the baseline's must not be measured against.
  await commitAll(project);
  project.write('scenes/moves.scene.js', scene({ speed: 3 }));
  const unfounded = await movement();
  t.is(unfounded.against, undefined);
  t.regex(unfounded.notMeasured, /does not give the baseline's result/);
  await project.run(['verify']);
  t.regex((await movement('--from', 'reports/report.json')).notMeasured, /--from/);
});

test.serial('a dry run refuses what the real one would', async (t) => {
  const project = await createMoved(t);
  project.write('scenes/stays.scene.js', scene({ speed: 'Math.random()' }));
  t.like(await project.json(['rebaseline', '--dry-run']), {
    exitCode: 1,
    report: { baselines: [{ outcome: 'changed' }, { outcome: 'refused' }] },
  });
  project.write('scenes/stays.scene.js', 'export default (');
  const { exitCode, stdout } = await project.run(['rebaseline', '--dry-run']);
  t.is(exitCode, 2);
  t.regex(stdout, /moves moved from step 7[^]*dry run/);
});
