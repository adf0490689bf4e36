import { delimiter, join } from 'node:path';
import { findRuntime } from '../../scripts/install/optional/runtimes.ts';
import { has } from '../native/support.js';
import { testNeeding } from '../support/needs.js';
import { repository } from '../support/project.js';
import {
  allAgreed,
  createScenes,
  hasEmscripten,
  PRELOAD,
  sceneWith,
  testWithEmscripten,
  THREADS,
  verify,
} from './support.js';

testWithEmscripten('each form of script agrees with the native build', async (t) => {
  const scenes = {
    plain: sceneWith(['-O0', ...PRELOAD]),
    simd: sceneWith(['-O3', '-msimd128', '-sMODULARIZE', '-sEXPORT_NAME=Game', ...PRELOAD]),
    module: sceneWith(['-O1', ...PRELOAD], { file: 'game.mjs' }),
    single: sceneWith(['-sSINGLE_FILE', '-sEXPORT_NAME=Game', '-sENVIRONMENT=web']),
    replay: sceneWith(['-DREPLAY'], { steps: [2], replay: './input.jsonl' }),
  };
  const replay = { 'scenes/input.jsonl': '{"format":1}\n{"key":"é"}\n{"key":"b"}\n' };
  // At -O3 emcc runs Binaryen and its own scripts. It must not take npm's, nor need NODE_PATH.
  const tools = join(repository, 'node_modules/.bin');
  const env = { PATH: `${tools}${delimiter}${process.env.PATH}`, NODE_PATH: '' };
  const outcomes = await verify(createScenes(t, scenes, replay), 'node,chromium', { env });
  t.deepEqual(outcomes, allAgreed(scenes));
});

const hasRuntimes = has('firefox-esr', 'jsc') && findRuntime('bun') && findRuntime('deno');

testNeeding('gcc, emcc, Firefox, jsc, Bun or Deno', hasEmscripten && hasRuntimes)(
  'Firefox, Bun and Deno run threads, and jsc all but those',
  async (t) => {
    const project = createScenes(t, {
      script: sceneWith(PRELOAD),
      module: sceneWith(['-DLOOP=60', ...PRELOAD], { file: 'game.mjs' }),
      threads: sceneWith([...THREADS, '-sPTHREAD_POOL_SIZE=1']),
    });
    const { threads, ...others } = await verify(project, 'firefox,jsc,bun,deno');
    t.deepEqual(others, allAgreed(others));
    t.regex(threads, /^jsc: .* is built with pthreads, and this platform has no workers[^\n]*$/);
  },
);
