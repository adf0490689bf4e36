import { readdirSync } from 'node:fs';
import test from 'ava';
import { check } from 'samesim';
import { counterScene, createProject } from '../support/project.js';

const PRESETS = new URL('../../dist/kit/eslint.js', import.meta.url).href;
const gating = (files) => `import { strict } from '${PRESETS}';
export default strict.slice(0, 1).concat(strict.at(-1)).map((part) => ({ ...part, files: ['${files}'] }));`;

const placesOf = ({ findings }) =>
  findings.map(({ file, line, rule }) => `${file}:${line} ${rule}`);

test.serial(
  'it finds each fault at its line, passes once mended, and writes nothing',
  async (t) => {
    const project = createProject(t, {
      'eslint.config.mjs': gating('sim/**'),
      '.eslintcache': '[]',
      'sim/[roll].js': 'export const six = 6;\nexport const roll = () => Math.random();',
      'sim/cut (2).js': '\n\nexport const = 1;',
      'sim/throws.js': '\nthrow new Error("no level");',
      'menu.js': 'export const now = Date.now();',
      'scenes/fine.scene.js': counterScene({
        top: "import '../sim/[roll].js'; import '../menu.js';",
      }),
      'scenes/cut.scene.js': counterScene({ top: "import '../sim/cut (2).js';" }),
      'scenes/steps.scene.js': counterScene({ steps: '[9, 2]' }),
      'scenes/throws.scene.js': counterScene({ top: "import '../sim/throws.js';" }),
      'scenes/unfinished.scene.js': counterScene({ keys: "holes: ['aim']," }),
    });
    const listing = () => readdirSync(project.root, { recursive: true }).sort();
    const before = listing();
    const failed = await check({ cwd: project.root });
    t.like(failed, { exitCode: 1, notRun: [], gatedFileCount: 3 });
    t.deepEqual(placesOf(failed), [
      'sim/[roll].js:2 samesim/no-restricted-properties',
      'sim/cut (2).js:3 syntax',
      'sim/cut (2).js:3 scene/build',
      'scenes/steps.scene.js:2 scene/definition',
      'sim/throws.js:2 scene/load',
      'scenes/unfinished.scene.js:2 scene/hole',
    ]);
    t.regex(failed.findings[3].message, /^steps has 2 after 9/);

    project.write('sim/[roll].js', 'export const roll = () => 4;');
    project.write('sim/cut (2).js', '');
    const passed = await check({ cwd: project.root, scenes: ['fine'] });
    t.like(passed, {
      exitCode: 0,
      findings: [],
      ungatedFiles: ['menu.js', 'scenes/fine.scene.js'],
    });
    t.deepEqual(listing(), before);
  },
);

test.serial('it does not pass when the gates could not run', async (t) => {
  const cases = [
    [{}, /no ESLint config puts samesim\/eslint on any file/],
    [{ 'eslint.config.mjs': 'export default [{}];' }, /no ESLint config puts/],
    [{ 'eslint.config.mjs': gating('misspelt/**') }, /no ESLint config puts/],
    [{ 'eslint.config.mjs': "import 'absent-plugin';" }, /absent-plugin/],
    [{ 'eslint.config.mjs': 'process.exit(0);' }, /ESLint did not finish/],
    [{ 'node_modules/eslint/package.json': { version: '8.57.0' } }, /9 or later, and found 8.57.0/],
  ];
  for (const [files, reason] of cases) {
    const { root } = createProject(t, { 'scenes/a.scene.js': counterScene(), ...files });
    const { exitCode, notRun } = await check({ cwd: root });
    t.is(exitCode, 3);
    t.regex(notRun[0].reason, reason);
  }
});

test.serial('it can be stopped while ESLint hangs', async (t) => {
  const { root } = createProject(t, {
    'scenes/a.scene.js': counterScene(),
    'eslint.config.mjs': 'for (;;);',
  });
  const stopping = new AbortController();
  const onProgress = () => stopping.abort(new Error('enough'));
  await t.throwsAsync(check({ cwd: root, signal: stopping.signal, onProgress }), {
    message: 'enough',
  });
});
