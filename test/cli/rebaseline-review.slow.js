import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter } from 'node:path';
import test from 'ava';
import { execa } from 'execa';
import { commitAll } from '../support/git.js';
import { counterScene, createProject, tempFolder } from '../support/project.js';
import { testOnPosix } from '../support/system.js';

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
  t.true(project.read('reports/report.html').includes('<td>7</td><td>3 of 4 entities</td>'));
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

testOnPosix('only a dry run downloads old packages, or waits long for them', async (t) => {
  const store = createProject(t, {
    'gravity/package.json': { name: 'gravity', version: '1.0.0' },
    'gravity/index.js': 'export default 1;',
    'bin/npm': '#!/bin/sh\nwhile echo busy; do sleep 0.1; done\n',
  });
  chmodSync(store.path('bin/npm'), 0o755);
  let requests = 0;
  const server = createServer((_, response) => {
    requests++;
    response.end(readFileSync(store.path('gravity-1.0.0.tgz')));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  const address = `http://127.0.0.1:${server.address().port}`;
  const resolved = `${address}/gravity-1.0.0.tgz`;
  const env = {
    npm_config_cache: tempFolder(t),
    npm_config_registry: address,
    npm_config_noproxy: '127.0.0.1',
    npm_config_update_notifier: 'false',
  };
  await execa('npm', ['pack', './gravity'], { cwd: store.root, env });
  const project = createProject(t, {
    '.gitignore': 'reports\nnode_modules\n',
    'samesim.config.json': { platforms: ['node'] },
    'scenes/a.scene.js': counterScene({ top: "import g from 'gravity';", step: 'x += g;' }),
  });
  const install = (major) => {
    const version = `${major}.0.0`;
    const own = { dependencies: { gravity: version } };
    const packages = { '': own, 'node_modules/gravity': { version, resolved } };
    project.write('package.json', own);
    project.write('package-lock.json', JSON.stringify({ lockfileVersion: 3, packages }, null, 2));
    project.write('node_modules/gravity/index.js', `export default ${major};`);
  };
  install(1);
  await project.run(['rebaseline', '--reason', 'first']);
  await commitAll(project);
  install(2);
  const first = project.read('baselines/a.json');
  const movement = async (args, more) => {
    project.write('baselines/a.json', first);
    const { exitCode, report } = await project.json(['rebaseline', '--reason', 'up', ...args], {
      env: { ...env, ...more },
      timeout: 60_000,
    });
    t.is(exitCode, 0);
    t.is(project.read('baselines/a.json') === first, args.includes('--dry-run'));
    return report.baselines[0].movement;
  };

  t.regex((await movement([])).notMeasured, /packages could not be used with no download/);
  t.is(requests, 0);
  t.is((await movement(['--dry-run'])).step, 1);
  t.is((await movement([])).step, 1);
  t.is(requests, 1);
  const PATH = store.path('bin') + delimiter + process.env.PATH;
  t.regex((await movement(['--timeout', '4'], { PATH })).notMeasured, /took over \d+ s/);
});
