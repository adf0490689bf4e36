import { readFileSync } from 'node:fs';
import { counterProgram, has, platformsOf } from '../native/support.js';
import { testNeeding } from '../support/needs.js';
import { createProject, repository } from '../support/project.js';
import { createScenes, hasEmscripten, sceneWith, target, verify } from './support.js';

const testWithTools = testNeeding(
  'emcc, clang or cmake',
  hasEmscripten && has('clang', 'wasm-ld', 'cmake'),
);

const WASI_PROGRAM = { 'scenes/sim.c': counterProgram({ step: 'transform.y += EXTRA;' }) };
const bothBuilds = (extra) =>
  sceneWith(['-DEXTRA=0'], {
    others: { wasm32: target('clang', ['--target=wasm32-wasi', `-DEXTRA=${extra}`], 'game') },
  });

testWithTools('a scene with both web builds runs both', async (t) => {
  const project = createScenes(t, { sim: bothBuilds(1) }, WASI_PROGRAM);
  const { scene } = await project.json(['verify', '--no-baseline', '--platform', 'node']);
  t.deepEqual([...new Set(platformsOf(scene))], ['native', 'node', 'node:wasi']);
  t.is(scene.verdict, 'diverged');
});

testWithTools('the emcmake recipe works as it is printed', async (t) => {
  const page = readFileSync(`${repository}/docs/reference/emscripten.md`, 'utf8');
  const block = (language) =>
    page.split('## CMake')[1].split(`\`\`\`${language}\n`)[1].split('```')[0];
  const project = createProject(t, {
    'CMakeLists.txt': block('cmake'),
    'src/main.cpp': counterProgram(),
    'scenes/game.scene.js': block('js'),
  });
  t.deepEqual(await verify(project), { game: 'agreed' });
  // The second build finds its work folder up to date, and its output folder empty.
  t.deepEqual(await verify(project, 'node'), { game: 'agreed' });
});
