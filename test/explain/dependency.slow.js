// explain builds a revision with its own lock file. Every package is a local tarball.
import { chmodSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import test from 'ava';
import { execa } from 'execa';
import which from 'which';
import { isRunning } from '../../harness/system/process-group.ts';
import { commitAll, git } from '../support/git.js';
import { counterScene, createProject, tempFolder } from '../support/project.js';

const AGAINST = ['explain', 'a', '--against', 'HEAD'];
const scene = (top = "import push from 'physics';", step = 'x += push;') =>
  counterScene({ top, step });

/** A project in the folder `game` of a repository, with its tarballs outside the repository. */
function createGame(t, files = {}) {
  const store = createProject(t);
  const env = { npm_config_offline: 'true', npm_config_cache: store.path('cache') };
  const project = createProject(t, {
    '.gitignore': 'node_modules\nreports\n',
    'game/package.json': { name: 'game', private: true },
    'game/samesim.config.json': { platforms: ['node'] },
    'game/scenes/a.scene.js': scene(),
    ...files,
  });
  const cwd = project.path('game');
  const npm = (...args) => execa('npm', [...args, '--ignore-scripts', '--no-audit'], { cwd, env });
  return {
    project,
    store,
    npm,
    async pack(name, version, code, manifest = {}) {
      const scripts = { postinstall: `node -e "fs.mkdirSync('${store.path('ran')}')"` };
      store.write(`${name}/package.json`, { name, version, scripts, ...manifest });
      store.write(`${name}/index.js`, code);
      await npm('pack', store.path(name), '--pack-destination', store.root);
      return store.path(`${name}-${version}.tgz`);
    },
    start: (args, more) => project.run(args, { cwd, env: { ...env, ...more } }),
    // With an empty cache, the install must find each tarball.
    json: (args, more) =>
      project.json(args, { cwd, env: { ...env, npm_config_cache: tempFolder(t), ...more } }),
  };
}

test.serial(
  'of several packages that moved, the transitive one that matters is named',
  async (t) => {
    const { project, store, npm, pack, start, json } = createGame(t, {
      'game/scenes/a.scene.js': scene("import push from 'physics'; import 'colours';"),
    });
    const release = async (version, gravity, top = '', more = {}) => {
      const inner = await pack('gravity', version, `export default ${gravity};`);
      const dependencies = { gravity: `file:${inner}`, ...more };
      const code = `${top} export { default } from 'gravity';`;
      return Promise.all([
        pack('physics', version, code, { dependencies }),
        pack('colours', version, `globalThis.colours = '${version}';`),
      ]);
    };
    await npm('install', ...(await release('1.0.0', 1)), await pack('samesim', '0.0.1', ''));
    store.remove('samesim-0.0.1.tgz');
    await start(['rebaseline', '--reason', 'first']);
    await commitAll(project);
    const extra = `file:${await pack('extra', '1.0.0', 'globalThis.extra = 1;')}`;
    await npm('install', ...(await release('2.0.0', 2, "import 'extra';", { extra })));
    const { stdout: status } = await git(project, 'status', '--porcelain');

    const { exitCode, scene: result, all } = await json(['explain', 'a']);
    t.is(exitCode, 1);
    t.like(
      result.divergence.cause,
      {
        kind: 'dependency',
        name: 'gravity',
        versions: ['1.0.0', '2.0.0'],
        proven: true,
        summary: 'the package gravity, from 1.0.0 to 2.0.0',
      },
      all,
    );
    t.false(store.exists('ran'), 'no install script ran');
    t.is((await git(project, 'status', '--porcelain')).stdout, status);
    t.is(project.read('game/node_modules/gravity/index.js'), 'export default 2;');
  },
);

test.serial(
  'a harmless upgrade passes, and is not blamed for a change in a workspace',
  async (t) => {
    const { project, npm, pack, json } = createGame(t, {
      'game/package.json': { name: 'game', workspaces: ['rules'] },
      'game/rules/package.json': { name: 'rules', version: '1.0.0' },
      'game/rules/index.js': 'export default 1;',
      'game/scenes/a.scene.js': scene(
        "import push from 'physics'; import by from 'rules';",
        'x += push * by;',
      ),
    });
    await npm('install', await pack('physics', '1.0.0', 'export default 1;'));
    await commitAll(project);
    await npm('install', await pack('physics', '2.0.0', 'export default 2 - 1;'));
    t.is((await json(AGAINST)).exitCode, 0);
    project.write('game/rules/index.js', 'export default 3;');
    t.like((await json(AGAINST)).scene.divergence.cause, {
      kind: 'change',
      site: 'rules/index.js:1',
      ruledOut: ['the packages that have moved'],
    });
  },
);

test.serial(
  'sources that moved with their package are told apart from it, or not blamed',
  async (t) => {
    const { project, npm, pack, json } = createGame(t);
    await npm(
      'install',
      await pack('physics', '1.0.0', 'export default 1; export const push = 1;'),
    );
    await commitAll(project);
    await npm('install', await pack('physics', '2.0.0', 'export const push = 2, pull = 2;'));
    project.write('game/scenes/a.scene.js', scene("import { push } from 'physics';"));
    t.like((await json(AGAINST)).scene.divergence.cause, { kind: 'dependency', name: 'physics' });

    project.write('game/scenes/a.scene.js', scene("import { pull as push } from 'physics';"));
    const { cause } = (await json(AGAINST)).scene.divergence;
    t.false(cause.proven);
    t.regex(cause.notTested.join(), /the packages apart from the sources/);
  },
);

test.serial(
  'a package that was removed is installed, beside a folder that git lacks',
  async (t) => {
    const { project, store, npm, pack, json } = createGame(t);
    store.write('tool/package.json', { name: 'tool', version: '1.0.0' });
    await npm('install', store.path('tool'), await pack('physics', '1.0.0', 'export default 1;'));
    await commitAll(project);
    await npm('uninstall', 'physics');
    project.write('game/scenes/a.scene.js', scene('const push = 2;'));
    t.like((await json(AGAINST)).scene.divergence.cause, { site: 'scenes/a.scene.js:1' });
    t.deepEqual(readdirSync(store.path('tool')), ['package.json']);
  },
);

for (const [how, newer] of [
  ['builds', 'export const pull = 1;'],
  ['loads', 'export const push = window.push;'],
]) {
  test.serial(`a revision that ${how} only with its own package gets it`, async (t) => {
    const { project, npm, pack, json } = createGame(t, {
      'game/scenes/a.scene.js': scene("import { push } from 'physics';"),
    });
    await npm('install', await pack('physics', '1.0.0', 'export const push = 1;'));
    await commitAll(project);
    await npm('install', await pack('physics', '2.0.0', newer));
    project.write('game/scenes/a.scene.js', scene('const push = 2;'));
    t.like((await json(AGAINST)).scene.divergence.cause, { site: 'scenes/a.scene.js:1' });
  });
}

test.serial('an install that cannot be made or is interrupted never passes', async (t) => {
  const { project, store, npm, pack, start, json } = createGame(t);
  await npm('install', await pack('physics', '1.0.0', 'export default 1;'));
  await commitAll(project);
  store.write('bin/npm', `#!/bin/sh\necho $$ > ${store.path('pid')}\nexec sleep 60\n`);
  chmodSync(store.path('bin/npm'), 0o755);
  const slowNpm = { PATH: `${store.path('bin')}${delimiter}${process.env.PATH}` };
  t.is((await json(AGAINST, slowNpm)).exitCode, 0);
  t.false(store.exists('pid'), 'nothing is installed unless a package has moved');

  await npm('install', await pack('physics', '2.0.0', 'export default 2;'));
  const TMPDIR = tempFolder(t);
  const running = start(AGAINST, { ...slowNpm, TMPDIR });
  while (!store.exists('pid') && running.exitCode === null) await delay(50);
  running.kill('SIGINT');
  t.not((await running).exitCode, 0);
  t.false(isRunning(Number(store.read('pid'))));
  t.deepEqual(readdirSync(TMPDIR), []);

  const PATH = tempFolder(t);
  symlinkSync(which.sync('git'), join(PATH, 'git'));
  const noManager = await json(AGAINST, { PATH });
  t.is(noManager.exitCode, 3);
  t.regex(noManager.scene.findings[0].message, /only today's physics.*npm cannot be started/);

  const index = readFileSync(project.path('.git/index'));
  project.write('.git/index', 'damaged');
  const noDiff = await json(AGAINST);
  t.is(noDiff.exitCode, 3);
  t.regex(noDiff.scene.findings[0].message, /git cannot list the changes/);
  project.write('.git/index', index);

  store.remove('physics-1.0.0.tgz');
  const noTarball = await json(AGAINST);
  t.is(noTarball.exitCode, 3);
  t.regex(noTarball.scene.findings[0].message, /npm exited with code \d+ \(.*physics-1\.0\.0/);
});

test.serial(
  'an upgrade that the sources make up for is not blamed for a later fault',
  async (t) => {
    const { project, npm, pack, json } = createGame(t);
    await npm('install', await pack('physics', '1.0.0', 'export default 1;'));
    await commitAll(project);
    await npm('install', await pack('physics', '2.0.0', 'export default 2;'));
    project.write('game/scenes/a.scene.js', scene(undefined, 'x += push / 2 + (n === 7);'));
    t.like((await json(AGAINST)).scene.divergence, { step: 7, cause: { proven: false } });
  },
);
