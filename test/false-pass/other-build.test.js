// Different builds must not be taken for one.
import test from 'ava';
import { counterScene, createProject } from '../support/project.js';

const onNode = { 'samesim.config.json': { platforms: ['node'] } };
const LOAD =
  "const bytes = new Uint8Array(await (await fetch(new URL('./level.csv', import.meta.url))).arrayBuffer());";
const sumsBytes = counterScene({ create: `${LOAD} x = bytes.reduce((sum, byte) => sum + byte);` });

/** Verifies once with each set of files, into out/1, out/2 and so on, and merges. */
async function mergeAfter(t, files, versions, flagsOf = () => ['--no-baseline']) {
  const project = createProject(t, { ...onNode, ...files });
  for (const [index, changes] of versions.entries()) {
    for (const [file, contents] of Object.entries(changes)) project.write(file, contents);
    await project.run(['verify', ...flagsOf(index + 1), '--reports', `out/${index + 1}`]);
  }
  return { project, ...(await project.json(['merge', 'out'])) };
}

test('a byte 10 against a byte 13 is another build, for merge and for rebaseline --from', async (t) => {
  const versions = [10, 13].map((byte) => ({ 'scenes/level.csv': Buffer.of(65, byte, 66) }));
  const { project, exitCode, stderr } = await mergeAfter(
    t,
    { 'scenes/a.scene.js': sumsBytes },
    versions,
  );
  t.is(exitCode, 2);
  t.regex(stderr, /differ in the bundle of a/);
  t.regex(
    (await project.run(['rebaseline', '--from', 'out/1/report.json', '--reason', 'stale'])).stderr,
    /from other code/,
  );
  t.false(project.exists('baselines'));
});

const LINE_ENDINGS = [{ 'scenes/level.csv': 'a\nb\n' }, { 'scenes/level.csv': 'a\r\nb\r\n' }];

test('line endings that change the result are named, and keep a report from being stored', async (t) => {
  const { project, exitCode, scene } = await mergeAfter(
    t,
    { 'scenes/a.scene.js': sumsBytes },
    LINE_ENDINGS,
  );
  t.is(exitCode, 1);
  t.regex(scene.findings[0].details.join(), /line endings/);
  t.regex(
    (await project.run(['rebaseline', '--from', 'out/1/report.json', '--reason', 'stale'])).stderr,
    /from other code/,
  );
});

test('line endings that do not change it have their own hashes, merge, and can be stored', async (t) => {
  const { project, exitCode } = await mergeAfter(
    t,
    { 'scenes/a.scene.js': counterScene({ create: LOAD }) },
    LINE_ENDINGS,
  );
  t.is(exitCode, 0);
  t.not(...[1, 2].map((part) => project.readJson(`out/${part}/report.json`).scenes[0].bundleHash));
  t.is(
    (await project.run(['rebaseline', '--from', 'out/1/report.json', '--reason', 'first']))
      .exitCode,
    0,
  );
});

const baselineOf = (reason) => ({
  format: 1,
  reason,
  platforms: ['node'],
  layout: 'mm',
  stamps: [{ step: 1, digest: '0'.repeat(16), entities: 1, readings: {} }],
});
const wasm = (byte) => Buffer.of(0, 97, 115, 109, byte);

for (const [what, file, versions, message] of [
  ['a .wasm file beside its loader', 'scenes/glue.wasm', [wasm(1), wasm(2)], /bundle of a/],
  ['a replay', 'scenes/a.jsonl', ['{"format":1}\n1\n', '{"format":1}\n2\n'], /bundle of a/],
  [
    "a package's file for browsers",
    'node_modules/dual/client.js',
    ['export default 1;', 'export default 2;'],
    /bundle of a/,
  ],
  ['a baseline', 'baselines/a.json', [baselineOf('old'), baselineOf('new')], /baseline of a/],
]) {
  test(`shards that share no scene are refused if they differ in ${what}`, async (t) => {
    const files = {
      'scenes/a.scene.js': counterScene({
        top: "import side from 'dual'; globalThis.used = ['glue.wasm', side];",
        keys: "replay: 'a.jsonl',",
        steps: '[1]',
      }),
      'scenes/b.scene.js': counterScene(),
      'scenes/a.jsonl': '{"format":1}\n1\n',
      'node_modules/dual/package.json': {
        exports: { node: './server.js', default: './client.js' },
      },
      'node_modules/dual/server.js': 'export default 0;',
      'node_modules/dual/client.js': 'export default 1;',
    };
    const { exitCode, stderr } = await mergeAfter(
      t,
      files,
      versions.map((contents) => ({ [file]: contents })),
      (shard) => ['--shard', `${shard}/2`],
    );
    t.is(exitCode, 2);
    t.regex(stderr, message);
  });
}

test('a call that is refused leaves no earlier report for merge to take', async (t) => {
  const good = { platforms: ['node'], reports: 'out' };
  const project = createProject(t, {
    'samesim.config.json': good,
    'scenes/a.scene.js': counterScene(),
    'reports/junit.xml': "another tool's",
  });
  await project.run(['verify', '--no-baseline']);
  const passing = project.read('out/report.json');
  for (const [config, ...flags] of [
    ['{ "reports": "out", }'],
    [{ ...good, jobz: 1 }],
    [good, '--platfrom', 'node'],
    [good, 'gone'],
    ['{', '--reports', 'out'],
  ]) {
    project.write('out/report.json', passing);
    project.write('samesim.config.json', config);
    t.is((await project.run(['verify', ...flags])).exitCode, 2);
    t.false(project.exists('out/report.json'), JSON.stringify([config, flags]));
  }
  await project.run(['verify']);
  t.true(project.exists('reports/junit.xml'));
});

test('a merge that is refused leaves no earlier verdict', async (t) => {
  const { project } = await mergeAfter(t, { 'scenes/a.scene.js': counterScene() }, [{}]);
  t.true(project.exists('reports/report.json'));
  t.is((await project.run(['merge', 'out', 'out'])).exitCode, 2);
  t.false(project.exists('reports/report.json'));
});

test('code that reads import.meta.env is refused with its line, a library gets a notice, and text is left alone', async (t) => {
  const project = createProject(t, {
    'scenes/own.scene.js': counterScene({
      top: "import { speed } from '../settings.ts';",
      step: 'x += speed;',
    }),
    'settings.ts': '\nexport const speed = (import.meta as any).env?.VITE_SPEED ?? 1;',
    'scenes/library.scene.js': counterScene({
      top: "import mode from 'store'; console.log(mode, 'see import.meta.env');",
    }),
    'node_modules/store/index.js':
      'export default import.meta.env ? import.meta.env.MODE : undefined;',
  });
  const own = await project.run(['sanity', 'own']);
  t.is(own.exitCode, 2);
  t.regex(own.stderr, /settings\.ts:2 reads import\.meta\.env, which Vite fills in/);
  const { exitCode, scene } = await project.json(['sanity', 'library']);
  t.is(exitCode, 0);
  t.regex(scene.notices.join('\n'), /^store\/index\.js:1 reads import\.meta\.env[^\n]*$/);
});
