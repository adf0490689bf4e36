import test from 'ava';
import { isRunning } from '../../harness/system/process-group.ts';
import { counterScene, createProject } from '../support/project.js';
import * as checks from './vite-checks.js';
import { VITE_CONFIG } from './vite-project.js';

function create(t, files, prefix) {
  const project = createProject(t, files, prefix);
  project.linkPackages();
  return project;
}

const plain = { 'samesim.config.json': VITE_CONFIG, 'scenes/a.scene.js': counterScene() };

test.serial("Vite's patterns work, and its release is left alone", (t) =>
  checks.checkPatterns(t, create, ['code'], 'node'),
);
test.serial('public files and workers run on Node', (t) =>
  checks.checkPatterns(t, create, ['root', 'workers'], 'node'),
);
test.serial('workers are mapped, and inputs are listed', checks.checkArtifact, create);
test.serial('hashes ignore the folder, and sourceHash line endings', checks.checkHashes, create);
test.serial('explain finds a line in a minified chunk', checks.checkExplain, create);
test.serial(
  'experiments can preload a module and replace **',
  checks.checkExperimentBuilds,
  create,
);
test.serial('--against builds a revision with its own Vite config', checks.checkAgainst, create);
test.serial('a failed build says why', checks.checkErrors, create);

test.serial('a missing or old Vite gives the fix', async (t) => {
  const project = createProject(t, plain);
  t.regex((await project.run(['sanity'])).stderr, /Vite is not installed.*npm install/);
  project.write('node_modules/vite/package.json', { version: '5.4.0' });
  const { exitCode, stderr } = await project.run(['sanity']);
  t.is(exitCode, 2);
  t.regex(stderr, /has Vite 5\.4\.0.*needs 6 or later/);
});

test.serial('a config that hangs is ended', async (t) => {
  const project = create(t, {
    ...plain,
    'vite.config.mjs': "console.log('pid', process.pid); for (;;);",
  });
  const { exitCode, stderr } = await project.run(['sanity', '--timeout', '2']);
  t.is(exitCode, 2);
  t.regex(stderr, /printed nothing for 2 s.*--timeout/);
  t.false(isRunning(Number(/pid (\d+)/.exec(stderr)[1])));
});

test.serial("init chooses Vite, and esbuild's failures name the setting", async (t) => {
  const project = createProject(t, {
    'vite.config.ts': 'export default {};',
    'scenes/alias.scene.js': counterScene({ top: "import '@/game';" }),
    'scenes/env.scene.js': counterScene({ step: 'x += import.meta.env.VITE_SPEED;' }),
  });
  const errorOf = async (scene) => (await project.run(['sanity', scene])).stderr;
  t.regex(
    await errorOf('alias'),
    /alias\.scene\.js does not build.*vite\.config\.ts.*"builder": "vite"/,
  );
  t.regex(await errorOf('env'), /reads import\.meta\.env.*"builder": "vite"/);
  t.regex((await project.run(['init'])).stdout, /built with this project's Vite/);
  t.is(project.readJson('samesim.config.json').builder, 'vite');
});

test.serial("doctor needs neither the project's Vite nor its served folders", async (t) => {
  const project = createProject(t, {
    'samesim.config.json': { ...VITE_CONFIG, serve: ['no'] },
    'scenes/a.scene.js': counterScene(),
  });
  const { exitCode, all } = await project.run(['doctor', '--platform', 'node']);
  t.is(exitCode, 0, all);
});
