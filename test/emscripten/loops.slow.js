import {
  allAgreed,
  createScenes,
  sceneWith,
  testWithEmscripten,
  THREADS,
  verify,
} from './support.js';

// Four minutes at 60 frames a second, which is past the test's timeout.
const steps = [14_400];

testWithEmscripten('a main loop takes no real time, and ends at the last step', async (t) => {
  const scenes = {
    timeouts: sceneWith(['-DLOOP=60'], { steps }),
    frames: sceneWith(['-DLOOP=0', '-sMODULARIZE', '-sEXIT_RUNTIME'], { steps }),
  };
  t.timeout(180_000);
  t.deepEqual(await verify(createScenes(t, scenes)), allAgreed(scenes));
});

testWithEmscripten('pthreads run, from a pool or from a main that is in a thread', async (t) => {
  const scenes = {
    pool: sceneWith([...THREADS, '-sPTHREAD_POOL_SIZE=1', '-sENVIRONMENT=web,worker']),
    module: sceneWith([...THREADS, '-sPTHREAD_POOL_SIZE=1'], { file: 'game.mjs' }),
    proxied: sceneWith([...THREADS, '-sPROXY_TO_PTHREAD', '-DLOOP=1'], { steps: [600] }),
  };
  t.timeout(180_000);
  t.deepEqual(await verify(createScenes(t, scenes)), allAgreed(scenes));
});
