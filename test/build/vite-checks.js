// What must hold with every version of Vite. `create(t, files)` makes a project that has one.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { commitAll } from '../support/git.js';
import { counterScene } from '../support/project.js';
import { buildScenes } from './support.js';
import { gameFiles, randomFiles, VITE_CONFIG } from './vite-project.js';

export async function checkPatterns(t, create, scenes, platforms) {
  const project = create(t, gameFiles());
  const args = ['verify', ...scenes, '--no-baseline', '--platform', platforms];
  const { exitCode, report } = await project.json(args, { env: { NODE_ENV: 'test' } });
  t.is(exitCode, 0, JSON.stringify(report.error ?? report.scenes.map(({ findings }) => findings)));
  t.deepEqual(readdirSync(project.path('dist')), ['kept.txt']);
  t.is(project.read('dist/kept.txt'), 'kept');
}

export async function checkArtifact(t, create) {
  const project = create(t, gameFiles());
  const [{ artifact, artifacts, inputs }] = await buildScenes(t, project, ['workers']);
  t.is(artifacts.get('node'), artifact);
  const code = artifact.files.filter((file) => /\.m?js$/.test(file));
  t.is(code.filter((file) => /^scene[\w-]*\.mjs$/.test(file)).length, 3);
  t.deepEqual(artifact.mappedFiles, code);
  const sources = code.flatMap(
    (file) => JSON.parse(readFileSync(join(artifact.folder, `${file}.map`))).sources,
  );
  for (const file of ['src/double.ts', 'src/other/worker.js']) t.true(sources.includes(file), file);
  for (const file of ['public/maps/a.txt', 'public/made.txt'])
    t.true(artifact.files.includes(file), file);
  const read = inputs.map((path) => relative(project.root, path));
  const expected = [
    'vite.config.ts',
    '.env',
    'src/double.ts',
    'src/table.csv',
    'public/maps/a.txt',
  ];
  for (const file of expected) t.true(read.includes(file), file);
}

export async function checkHashes(t, create, settings) {
  const files = gameFiles(settings);
  const hash = async (changes, prefix) => {
    const [build] = await buildScenes(t, create(t, { ...files, ...changes }, prefix), ['code']);
    return [build.bundleHash, build.sourceHash];
  };
  const texts = Object.entries(files).filter(([file]) => /\.(txt|csv|dat|css|js|ts)$/.test(file));
  const crlf = Object.fromEntries(texts.map(([file, text]) => [file, text.replace(/\n/g, '\r\n')]));
  const [plain, elsewhere, onWindows, changed] = await Promise.all([
    hash({}),
    hash({}, 'other name é-'),
    hash(crlf),
    hash({ 'src/notes.txt': 'one\ntwo\n\n' }),
  ]);
  t.is(plain[0], plain[1]);
  t.deepEqual(elsewhere, plain);
  t.not(onWindows[0], plain[0]);
  t.is(onWindows[1], plain[1]);
  t.false(changed.some((value) => plain.includes(value)));
}

export async function checkExplain(t, create) {
  const project = create(t, { 'samesim.config.json': VITE_CONFIG, ...randomFiles });
  const { scene } = await project.json(['explain', 'random']);
  t.regex(JSON.stringify(scene), /"kind":"random".*"site":"src\/wind\.ts:3/);
}

export async function checkExperimentBuilds(t, create) {
  const project = create(t, {
    'samesim.config.json': VITE_CONFIG,
    'first.js': 'globalThis.samesimTestBase = 2;',
    'scenes/power.scene.js': 'const base = samesimTestBase;\n\nexport default base ** 3;\n',
  });
  const [{ artifact }] = await buildScenes(t, project, ['power'], {
    preload: project.path('first.js'),
    powerFunction: '(base, exponent) => `${base}^${exponent}`',
  });
  t.is((await import(join(artifact.folder, artifact.entry))).default, '2^3');
  const { sources } = JSON.parse(readFileSync(join(artifact.folder, 'scene.mjs.map')));
  t.true(sources.includes('scenes/power.scene.js'));
}

export async function checkAgainst(t, create) {
  const project = create(t, {
    '.gitignore': 'node_modules\n',
    'samesim.config.json': VITE_CONFIG,
    'vite.config.mjs': "import { defineConfig } from 'vite';\nexport default defineConfig({});",
    '.env': 'VITE_SPEED=1\n',
    'scenes/a.scene.js': counterScene({ step: 'x += Number(import.meta.env.VITE_SPEED);' }),
  });
  await commitAll(project);
  project.write('.env', 'VITE_SPEED=2\n');
  const { all } = await project.run(['explain', 'a', '--against', 'HEAD']);
  t.regex(all, /the changes since HEAD, in \.env/);
}

export async function checkErrors(t, create) {
  const fails = async (files, pattern) => {
    const project = create(t, {
      'samesim.config.json': VITE_CONFIG,
      'scenes/a.scene.js': counterScene(),
      ...files,
    });
    const { exitCode, stderr } = await project.json(['sanity']);
    t.is(exitCode, 2);
    t.regex(stderr, pattern);
    t.notRegex(stderr, /\\[nu]/);
  };
  await Promise.all([
    fails({ 'scenes/a.scene.js': 'const a = 1;\nconst = 2;' }, /scenes\/a\.scene\.js\W+2:/),
    fails(
      { 'vite.config.mjs': "throw new Error('no key');" },
      /vite\.config\.mjs does not load: no key/,
    ),
    fails(
      { 'scenes/a.scene.js': counterScene({ top: "import 'absent';" }) },
      /does not build: .*"absent" from "scenes\/a\.scene\.js"\. Install the package/,
    ),
    fails(
      { 'vite.config.mjs': "console.log('bye'); process.exit(0);" },
      /Vite did not finish: it exited\.[^]*bye/,
    ),
  ]);
}
