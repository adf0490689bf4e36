import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { esbuildBuilder } from '../../harness/build/esbuild/builder.ts';
import { createOnce } from '../../harness/system/once.ts';
import { counterScene, createProject, tempFolder } from '../support/project.js';
import { start } from './scenes.js';

const FILES = {
  'a.scene.js': counterScene({ top: `${start('outer.js')};` }),
  'outer.js': `${start('inner.js', '{}')}; ${start('outer.js')}; postMessage(self.a ** 2);`,
  'inner.js': "postMessage(require('./value') ** 2);",
  'value.js': 'module.exports = 1;',
  'first.js': "self.preloaded = 'yes';",
};

function build(t, project, options) {
  const scene = { name: 'a', file: 'a.scene.js', path: project.path('a.scene.js') };
  const context = { project, tempFolder: tempFolder(t), once: createOnce() };
  return esbuildBuilder.build({ scene, root: project.root, context, ...options });
}

test("a nested worker's imports enter the hashes and the cache's dependencies", async (t) => {
  const project = createProject(t, FILES);
  const builds = [await build(t, project)];
  t.is((await build(t, createProject(t, FILES))).sourceHash, builds[0].sourceHash);
  for (const [file, value] of [
    ['value.js', 2],
    ['value.ts', 3],
  ]) {
    project.write(file, `module.exports = ${value};`);
    builds.push(await build(t, project));
  }
  for (const key of ['bundleHash', 'sourceHash'])
    t.is(new Set(builds.map((made) => made[key])).size, 3, key);
});

test('workers get the preload and the power function', async (t) => {
  const options = { preload: './first.js', powerFunction: 'myPower' };
  const { artifacts } = await build(t, createProject(t, FILES), options);
  const { folder, mappedFiles } = artifacts.get('browser');
  t.is(mappedFiles.length, 3);
  for (const file of mappedFiles.slice(1))
    t.regex(readFileSync(join(folder, file), 'utf8'), /= myPower;.*preloaded/s);
});

test('a classic worker may not read what only Vite fills in', async (t) => {
  const project = createProject(t, { ...FILES, 'inner.js': 'postMessage(import.meta.env?.MODE);' });
  await t.throwsAsync(build(t, project), { message: /inner\.js:1 reads import\.meta\.env/ });
});

test('a module that is built as a classic worker says how to start it', async (t) => {
  const project = createProject(t, { ...FILES, 'inner.js': 'await 0;' });
  await t.throwsAsync(build(t, project), { message: /inside the call: new Worker/ });
});

test("Emscripten's thread scripts are copied as they are", async (t) => {
  const top = `${start('inner.js', "{ name: 'em-pthread' }")};`;
  const project = createProject(t, { ...FILES, 'a.scene.js': counterScene({ top }) });
  const { folder, files } = (await build(t, project)).artifacts.get('browser');
  t.is(readFileSync(join(folder, files[1]), 'utf8'), FILES['inner.js']);
});
