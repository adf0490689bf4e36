import { dirname } from 'node:path';
import { createScenes, sceneWith, target, testWithEmscripten, THREADS, verify } from './support.js';

testWithEmscripten('each way to end badly is named, and a difference is found', async (t) => {
  const outcomes = await verify(
    createScenes(t, {
      returns: sceneWith(['-O2'], { fault: 'return 3' }),
      exits: sceneWith(['-DLOOP=60'], { fault: 'exit 4' }),
      early: sceneWith([], { fault: 'exit 0' }),
      aborts: sceneWith([], { fault: 'abort' }),
      traps: sceneWith(['-sMODULARIZE'], { fault: 'trap' }),
      thread: sceneWith([...THREADS, '-sPROXY_TO_PTHREAD'], { fault: 'trap' }),
      cancels: sceneWith(['-DLOOP=60'], { fault: 'cancel' }),
      differs: sceneWith([], { fault: 'move' }),
    }),
  );
  t.regex(outcomes.returns, /^node, chromium: at step 40, the program exited with code 3/);
  t.regex(outcomes.exits, /^node, chromium: at step 5, the program exited with code 4/);
  t.regex(outcomes.early, /^node, chromium: at step 5, the program exited with code 0 before/);
  t.regex(outcomes.aborts, /^node, chromium: at step 5, the program aborted/);
  t.regex(outcomes.traps, /^node, chromium: at step 5, .* RuntimeError: unreachable/);
  t.regex(outcomes.thread, /^node, chromium: at step 5, a worker threw RuntimeError: unreachable/);
  t.regex(outcomes.cancels, /^node, chromium: at step 6, the program has nothing more to do/);
  t.is(outcomes.differs, 'diverged');
});

testWithEmscripten('a build that cannot be run is refused with the fix', async (t) => {
  const withTarget = (emscripten) => sceneWith([], { others: { emscripten } });
  const project = createScenes(t, {
    wasm: withTarget({ ...target('emcc', [], 'game.js'), run: ['{out}/game.wasm'] }),
    deaf: sceneWith(['-O1', '-sINCOMING_MODULE_JS_API=[]']),
    missing: withTarget(target(`${dirname(process.execPath)}/none/emcc`, [], 'game.js')),
  });
  const { stdout } = await project.run(['verify', '--no-baseline', '--platform', 'node']);
  t.regex(stdout, /game\.wasm is not a script that Emscripten wrote\W+Name the \.js/);
  t.regex(stdout, /does not take Module\.print[^]*-sINCOMING_MODULE_JS_API/);
  t.regex(stdout, /emcc, which was not found[^]*sudo apt-get install emscripten/);
});

testWithEmscripten('an exit code that a thread drops is not passed in silence', async (t) => {
  const proxied = [...THREADS, '-O1', '-sPROXY_TO_PTHREAD'];
  const project = createScenes(t, {
    exits: sceneWith(proxied, { fault: 'exit 0 at the end' }),
    returns: sceneWith(proxied, { fault: 'return 3' }),
  });
  const { report } = await project.json(['verify', '--no-baseline', '--platform', 'node']);
  const [exits, returns] = report.scenes;
  t.is(exits.verdict, 'agreed');
  t.notRegex(exits.notices.join(), /exit code/);
  // Later releases of Emscripten pass the code on.
  const told = [...returns.notices, ...returns.findings.map(({ message }) => message)];
  t.regex(told.join(), /gave no exit code|exited with code 3/);
});
