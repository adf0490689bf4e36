import { readFileSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { counterScene, createProject } from '../support/project.js';
import { buildScenes } from './support.js';
import { expectingScene } from './vite-project.js';

const serving = (t, serve, files) =>
  createProject(t, {
    'samesim.config.json': { serve },
    'scenes/a.scene.js': counterScene(),
    'maps/deep/one.txt': 'one\n',
    ...files,
  });

test('a scene fetches a served file by a computed path', async (t) => {
  const scene = expectingScene('', { "await text('/m/' + ['deep', 'one.txt'].join('/'))": 'one' });
  const project = serving(t, { '/m': 'maps' }, { 'scenes/a.scene.js': scene });
  const { exitCode, all } = await project.run(['sanity']);
  t.is(exitCode, 0, all);
});

test('scenes share one copy, which holds no hidden file and outlives its source', async (t) => {
  const files = { 'scenes/b.scene.js': counterScene(), 'maps/.DS_Store': '', 'more/two.txt': '' };
  const project = serving(t, ['maps', 'more'], files);
  symlinkSync(project.path('maps'), project.path('maps/deep/loop'), 'junction');
  const [a, b] = await buildScenes(t, project, ['a', 'b']);
  project.write('maps/deep/one.txt', 'changed');
  t.deepEqual(a.artifact.files, ['scene.mjs', 'public/deep/one.txt', 'public/two.txt']);
  t.is(a.artifacts.get('node'), a.artifact);
  t.true(a.inputs.includes(project.path('maps/deep/one.txt')));
  const pathIn = ({ artifact }) => join(artifact.folder, 'public/deep/one.txt');
  t.is(readFileSync(pathIn(a), 'utf8'), 'one\n');
  t.is(statSync(pathIn(a)).ino, statSync(pathIn(b)).ino);
});

test('served bytes and paths count in every hash', async (t) => {
  const hash = async (serve, text) => {
    const [build] = await buildScenes(t, serving(t, serve, { 'maps/deep/one.txt': text }), ['a']);
    return [build.artifact.hash, build.bundleHash, build.sourceHash];
  };
  const plain = await hash(['maps'], 'one\n');
  const sameAsPlain = async (...args) => (await hash(...args)).map((at) => plain.includes(at));
  t.deepEqual(await sameAsPlain({ '/': 'maps' }, 'one\n'), [true, true, true]);
  t.deepEqual(await sameAsPlain(['maps'], 'one\r\n'), [false, false, true]);
  t.deepEqual(await sameAsPlain(['maps'], 'two\n'), [false, false, false]);
  t.deepEqual(await sameAsPlain({ '/m': 'maps' }, 'one\n'), [false, false, false]);
});

test('what cannot be served is refused, with the fix', async (t) => {
  const refuses = (project, message) =>
    t.throwsAsync(buildScenes(t, project, ['a']), { name: 'UsageError', message });
  await refuses(serving(t, ['mpas']), /"mpas", which does not exist/);
  await refuses(serving(t, ['maps/deep/one.txt']), /is not a folder/);
  await refuses(serving(t, 'maps'), /expected a list of folders/);
  await refuses(serving(t, { '/../up': 'maps' }), /no plain URL path/);
  await refuses(
    serving(t, ['maps', 'more'], { 'more/deep/one.txt': 'other' }),
    /more\/deep\/one\.txt and maps\/deep\/one\.txt clash at the URL \/deep\/one\.txt/,
  );
  await refuses(serving(t, ['more', 'maps'], { 'more/deep': 'a file' }), /and more\/deep clash/);
  const dangling = serving(t, ['maps']);
  symlinkSync('absent', dangling.path('maps/link'));
  await refuses(dangling, /maps\/link is a link to absent/);
  const large = serving(t, ['maps']);
  truncateSync(large.path('maps/deep/one.txt'), 2 ** 30 + 1);
  await refuses(large, /more than 1 GiB/);
});
