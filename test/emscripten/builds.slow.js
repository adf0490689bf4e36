import { has } from '../native/support.js';
import { testNeeding } from '../support/needs.js';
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
  t.deepEqual(await verify(createScenes(t, scenes, replay)), allAgreed(scenes));
});

testNeeding('gcc, emcc, Firefox or jsc', hasEmscripten && has('firefox-esr', 'jsc'))(
  'Firefox runs threads, and jsc all but those',
  async (t) => {
    const project = createScenes(t, {
      loop: sceneWith(['-DLOOP=60', ...PRELOAD]),
      module: sceneWith([], { file: 'game.mjs' }),
      threads: sceneWith([...THREADS, '-sPTHREAD_POOL_SIZE=1']),
    });
    const { threads, ...others } = await verify(project, 'firefox,jsc');
    t.deepEqual(others, allAgreed(others));
    t.regex(threads, /^jsc: .* is built with pthreads, and this platform has no workers[^\n]*$/);
  },
);
