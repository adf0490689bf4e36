import { chmodSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { buildOrReuse } from '../../harness/native/build/build.ts';
import { readSources } from '../../harness/native/build/sources.ts';
import { openProject } from '../../harness/project/project.ts';
import { testNeeding } from '../support/needs.js';
import { createProject, tempFolder } from '../support/project.js';
import { counterProgram, createNativeProject, has, nativeScene, testWithGcc } from './support.js';

const testWithTools = testNeeding('gcc, clang, make or cmake', has('gcc', 'clang', 'make', 'cmake'));
const GCC = ['gcc', 'sim.c', '-o', '{out}/sim'];

/** A project whose program exits with VALUE, from a header that is not among the listed sources. */
function createBuilder(t, files = {}) {
  const project = createProject(t, {
    'sim.c': '#include "not listed/value.h"\nint main(void) { return VALUE; }\n', 'not listed/value.h': '#define VALUE 1\n', ...files,
  });
  const temp = tempFolder(t);
  const build = async (...commands) => {
    const workspace = { project: await openProject({ cwd: project.root }), tempFolder: temp, signal: new AbortController().signal };
    const sources = readSources(workspace.project, { path: project.path('sim.scene.js') }, ['sim.c']);
    const out = await buildOrReuse(workspace, { label: 'sim', commands, flags: [], cwd: project.root, sources, cacheRoot: project.root }, '{out}/sim');
    return { out, value: (await execa(join(out, 'sim'), { reject: false })).exitCode };
  };
  return { project, build };
}

for (const [tool, files, ...commands] of [
  ['gcc', {}, GCC],
  ['clang', {}, ['clang', ...GCC.slice(1)]],
  ['make', { Makefile: 'all:\n\tgcc sim.c -o $(OUT)/sim\n' }, ['make', 'OUT={out}']],
  ['cmake', { 'CMakeLists.txt': 'cmake_minimum_required(VERSION 3.20)\nproject(sim C)\nadd_executable(sim sim.c)\n' },
    ['cmake', '-S', '.', '-B', '{out}'], ['cmake', '--build', '{out}']],
]) {
  testWithTools(`${tool} builds once, and again when a header that nobody listed changes`, async (t) => {
    const { project, build } = createBuilder(t, files);
    const first = await build(...commands);
    t.is(first.value, 1);
    utimesSync(project.path('sim.c'), new Date(), new Date());
    t.deepEqual(await build(...commands), first);
    project.write('not listed/value.h', '#define VALUE 2\n');
    utimesSync(project.path('not listed/value.h'), 0, 0);
    t.is((await build(...commands)).value, 2);
  });
}

testWithGcc('a change of source, command, compiler, variable or program each brings a new build', async (t) => {
  const { project, build } = createBuilder(t, { 'sim.c': 'int main(void) { return A + B + C; }\n' });
  const useCompiler = (b) => {
    project.write('my-cc', `#!/bin/sh\nexec gcc -DB=${b} -DC=\${MY_CFLAGS:-0} "$@"\n`);
    chmodSync(project.path('my-cc'), 0o755);
  };
  const value = async (a) => (await build(['./my-cc', `-DA=${a}`, ...GCC.slice(1)])).value;
  useCompiler(0);
  t.is(await value(0), 0);
  t.is(await value(1), 1);
  useCompiler(2);
  t.is(await value(1), 3);
  process.env.MY_CFLAGS = '4';
  t.teardown(() => delete process.env.MY_CFLAGS);
  t.is(await value(1), 7);
  project.write('sim.c', 'int main(void) { return A + B + C + 8; }\n');
  const { out, value: changed } = await build(['./my-cc', '-DA=1', ...GCC.slice(1)]);
  t.is(changed, 15);
  writeFileSync(join(out, 'sim'), readFileSync('/bin/true'));
  t.is(await value(1), 15);
});

testWithGcc('a failed build never leaves the old program, or its own, to be run', async (t) => {
  const { project, build } = createBuilder(t);
  const commands = [GCC, ['test', '!', '-e', 'broken']];
  await build(...commands);
  project.write('not listed/value.h', '#define VALUE 2\n');
  project.write('broken', '');
  for (let count = 0; count < 2; count++) await t.throwsAsync(build(...commands), { message: /the build failed: test exited with code 1/ });
  project.remove('broken');
  t.is((await build(...commands)).value, 2);
});

testWithGcc('a build during which a header changed is not kept', async (t) => {
  const { build } = createBuilder(t);
  const commands = [GCC, ['sh', '-c', 'echo "#define VALUE 2" | tee not*/value.h']];
  t.is((await build(...commands)).value, 1);
  t.is((await build(...commands)).value, 2);
});

testWithGcc('a project that cannot hold a cache still builds', async (t) => {
  t.is((await createBuilder(t, { '.samesim': 'a file' }).build(GCC)).value, 1);
});

testWithGcc('two commands at once both pass, and a later build clears theirs away', async (t) => {
  const project = createNativeProject(t);
  const both = await Promise.all([project.json(['sanity']), project.json(['sanity'])]);
  t.deepEqual(both.map(({ exitCode }) => exitCode), [0, 0]);
  project.write('scenes/sim.c', counterProgram({ step: 'transform.y++;' }));
  const { scene } = await project.json(['sanity']);
  t.not(scene.runs[0].trail, both[0].scene.runs[0].trail);
  t.not(scene.bundleHash, both[0].scene.bundleHash);
  t.is(readdirSync(project.path('.samesim/native')).filter((name) => name !== '.gitignore').length, 1);
});

testWithGcc('the bundle hash follows the command, and not the folder or the line endings; list builds nothing', async (t) => {
  const hashOf = async (program, flags) => {
    const project = createProject(t, { 'scenes/src/sim.c': program, 'scenes/sim.scene.js': nativeScene({ sources: ['src'], flags }) });
    const { scene } = await project.json(['list']);
    t.false(project.exists('.samesim') || project.exists('reports'));
    return scene.bundleHash;
  };
  const [plain, windows, optimised] = await Promise.all([hashOf('a\nb\n', []), hashOf('a\r\nb\r\n', []), hashOf('a\nb\n', ['-O2'])]);
  t.is(windows, plain);
  t.not(optimised, plain);
});
