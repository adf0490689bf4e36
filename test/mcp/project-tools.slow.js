import { pathToFileURL } from 'node:url';
import test from 'ava';
import { execa } from 'execa';
import { descendants, testWith, until } from '../platforms/support.js';
import { counterScene, createProject } from '../support/project.js';
import { connect } from './support.js';

const manifest = (script) => ({ type: 'module', scripts: { test: script } });

test('build gives each artifact, and fails for a platform that no scene can take', async (t) => {
  const project = createProject(t, { 'scenes/a.scene.js': counterScene() });
  project.linkPackages();
  const { call } = await connect(t, project);
  const built = await call('build');
  t.like(built, { ok: true, scenes: [{ artifacts: [{ target: 'node' }, { target: 'browser' }] }] });
  t.true(project.exists('.samesim/index.ndjson'));
  t.like(await call('build', { platforms: ['native'] }), { ok: false, exitCode: 3 });
});

test('export gives the artifact that runs, and refuses a hole', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene({ steps: '[7]' }),
    'scenes/open.scene.js': counterScene({ keys: "holes: ['aim']," }),
  });
  const { call } = await connect(t, project);
  const { ok, folder, entry } = await call('export', { scene: 'a' });
  t.true(ok);
  const exported = await import(pathToFileURL(project.path(`${folder}/${entry}`)));
  t.deepEqual(exported.default.steps, [7]);

  t.regex((await call('export', { scene: 'open' })).error, /holes or probes: aim/);
  t.false(project.exists('.samesim/export/open'));
  t.regex((await call('export', { scene: 'a', platform: 'native' })).error, /no build for native/);

  project.write('node_modules/typescript/package.json', { version: '4.9.5' });
  const unsearched = await call('export', { scene: 'a' });
  t.like(unsearched, { ok: false, exitCode: 3, folder });
  t.regex(unsearched.notices[0], /Only the scene's own holes were looked at/);
});

testWith('linux')('export of a native scene holds all that its build made', async (t) => {
  const project = createProject(t, {
    'src/game.c': '#include <stdio.h>\nint main(void) { puts("step=1 hash=ab"); }',
    'scenes/c.scene.js': `export default { steps: [1], native: { sources: ['../src'], stamps: 'step=(?<step>\\\\d+) hash=(?<digest>\\\\w+)',
      targets: { native: { run: ['{out}/bin/game'], build: [['mkdir', '{out}/bin'], ['cc', '../src/game.c', '-o', '{out}/bin/game'], ['touch', '{out}/level']] } } } };`,
  });
  const { call } = await connect(t, project);
  const { folder, entry } = await call('export', { scene: 'c' });
  t.is((await execa(project.path(`${folder}/${entry}`))).stdout, 'step=1 hash=ab');
  t.true(project.exists(`${folder}/level`));
  project.write('src/game.c', 'int main(');
  t.regex((await call('export', { scene: 'c' })).error, /no build for native/);
});

test("fmt runs the project's Prettier, and spares the baselines", async (t) => {
  const untidy = { 'src/[a].js': 'const  a="1"', 'baselines/a.json': '{"a":   1}' };
  const project = createProject(t, { ...untidy, '.prettierrc': '{ "singleQuote": true }\n' });
  const { call } = await connect(t, project);
  t.regex((await call('fmt')).error, /has no Prettier/);

  project.linkPackages();
  t.like(await call('fmt', { check: true }), { ok: false, count: 1, files: ['src/[a].js'] });
  t.like(await call('fmt', { files: ['src/[a].js'] }), { ok: true, count: 1 });
  t.is(project.read('src/[a].js'), "const a = '1';\n");
  project.write('src/b.js', 'let b;\nconst = 2;');
  const { ok, failures } = await call('fmt');
  t.false(ok);
  t.deepEqual(failures, [{ file: 'src/b.js', line: 2, message: 'SyntaxError: Unexpected token' }]);
  t.is(project.read('baselines/a.json'), untidy['baselines/a.json']);
});

const RUNNERS = {
  'node --test': `import { describe, it } from 'node:test'; import assert from 'node:assert';
    describe('sums', () => { it('adds', () => {}); it('carries', () => assert.equal(41, 42)); it.skip('later', () => {}); });`,
  'ava a.test.js': `import test from 'ava';
    test('adds', (t) => t.pass()); test('carries', (t) => t.is(41, 42)); test.skip('later', () => {});`,
};

for (const [script, source] of Object.entries(RUNNERS)) {
  test(`test counts the results of ${script}, and gives each failure`, async (t) => {
    const project = createProject(t, { 'package.json': manifest(script), 'a.test.js': source });
    project.linkPackages();
    const { call } = await connect(t, project);
    const result = await call('test');
    t.like(result, { ok: false, exitCode: 1, passed: 1, failed: 1, skipped: 1 });
    t.regex(result.failures[0].name, /carries/);
    t.regex(result.failures[0].message, /41[^]*42/);
    project.write('a.test.js', source.replace('41', '42'));
    t.like(await call('test'), { ok: true, passed: 2, failed: 0 });
  });
}

test('test does not pass unless tests are seen to have run and the script succeeds', async (t) => {
  const project = createProject(t, {
    'tap.js': "console.log('ok 1 a\\n1..1'); process.exit(4);",
    'bin/jest.js': `import { copyFileSync } from 'node:fs';
      copyFileSync('jest.json', process.argv.at(-1).replace('--outputFile=', ''));`,
  });
  project.copy('test/warden/results/jest.json', 'jest.json');
  const { call } = await connect(t, project);
  t.regex((await call('test')).error, /no test script/);
  const outcomes = { 'node -e 0': 3, 'node --test': 3, 'node tap.js': 1 };
  for (const [script, exitCode] of Object.entries(outcomes)) {
    project.write('package.json', manifest(script));
    t.like(await call('test'), { ok: false, exitCode }, script);
  }
  project.write('package.json', manifest('node --experimental-vm-modules bin/jest.js'));
  t.like(await call('test'), { exitCode: 1, passed: 1, failed: 2 });
});

testWith('linux')('a cancelled test script leaves no process', async (t) => {
  const project = createProject(t, {
    'package.json': manifest('node endless.js'),
    'endless.js': 'setInterval(() => {}, 1000);',
  });
  const { call, pid } = await connect(t, project);
  const cancel = new AbortController();
  const calling = call('test', {}, { signal: cancel.signal });
  await until(() => descendants(pid).some(({ command }) => command.startsWith('node endless.js')));
  const started = new Set(descendants(pid).map((child) => child.pid));
  cancel.abort();
  await t.throwsAsync(calling);
  const left = () => descendants(1).filter((child) => started.has(child.pid));
  await until(() => left().length === 0);
  t.deepEqual(left(), []);
});
