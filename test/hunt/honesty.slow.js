import test from 'ava';
import { hunt } from '../../dist/index.js';
import { testWith } from '../platforms/support.js';
import { counterScene, runCounter } from '../support/project.js';
import { createHunt } from './support.js';

test.serial('with no find it says what it tried, and shards split the tries', async (t) => {
  const project = createHunt(t);
  const { exitCode, stdout, stderr } = await project.run(['hunt', 'a', '--tries', '200']);
  t.is(exitCode, 0);
  t.regex(stdout, /Nothing found in 200 games and 12,000 steps, each on node ×2 \(200 distinct/);
  t.regex(stdout, /200 games shared their processes/);
  t.regex(stderr, /tried \d+ games/);
  t.false(project.exists('reports'));
  const share = async (shard) => (await project.hunt('--tries', '7', '--shard', shard)).scene;
  t.like(await share('1/2'), { games: 4, found: null });
  t.like(await share('2/2'), { games: 3, found: null });
});

test.serial('--minutes ends a hunt that has no other limit', async (t) => {
  const { exitCode, report } = await createHunt(t).hunt('--minutes', '0.02');
  t.is(exitCode, 0);
  t.is(report.settings.tries, undefined);
  t.true(report.durationMs >= 1200);
});

test.serial('seed and inputs that change nothing are no pass', async (t) => {
  const keys = 'inputs: (random) => random(),';
  const project = createHunt(t, {}, { 'scenes/a.scene.js': counterScene({ keys }) });
  const { exitCode, scene } = await project.hunt('--tries', '10');
  t.is(exitCode, 3);
  t.regex(scene.findings[0].message, /seed and inputs never changed the result/);

  project.write('scenes/a.scene.js', counterScene({ keys, create: 'x = seed;' }));
  const seedOnly = await project.hunt('--tries', '10');
  t.is(seedOnly.exitCode, 0);
  t.regex(seedOnly.scene.notices.join(), /Check that step\(\) reads them/);
});

test.serial('state that a game leaves behind is said, and is no find', async (t) => {
  const project = createHunt(t, { top: 'let nextId = 0;', create: 'w.id = nextId++;' });
  const { exitCode, scene } = await project.hunt('--tries', '6');
  t.is(exitCode, 0);
  t.is(scene.games, 6);
  t.regex(scene.notices.join(), /leaves state behind.*--variation rerun/);
});

test.serial('such state does not hide a fault that only fresh processes show', async (t) => {
  const project = createHunt(t, {
    top: 'let games = 0;',
    keys: '',
    create: 'w.id = games++; if (w.id === 0 && seed % 7 === 3) w.x = Math.random();',
  });
  const { found } = (await project.hunt()).scene;
  t.deepEqual(found, (await project.hunt('--fresh')).scene.found);
  t.is(found.seed % 7, 3);
});

test.serial('a process that dies of its earlier games is no find', async (t) => {
  const create = 'if (++games > 2) process.exit(1);';
  const project = createHunt(t, { top: 'let games = 0;', keys: '', create });
  const { exitCode, scene } = await project.hunt('--tries', '6');
  t.is(exitCode, 0);
  t.regex(scene.notices.join(), /leaves state behind/);
});

test.serial('a difference that never comes back is no pass', async (t) => {
  for (const run of [1, 6]) {
    const create = `if (runNumber() === ${run}) w.x++;`;
    const project = createHunt(t, { top: runCounter(t), create });
    const { exitCode, scene } = await project.hunt('--tries', '4');
    t.is(exitCode, 3);
    t.regex(scene.findings[0].message, /showed a fault once/);
    t.true(project.exists(/--replay (\S+)/.exec(scene.findings[0].next)[1]));
  }
});

test.serial('what was asked for and cannot run is no pass', async (t) => {
  const platformSettings = { gone: { kind: 'node', path: './no-such-node' } };
  const project = createHunt(t, {}, { 'samesim.config.json': { platformSettings } });
  const flags = ['--tries', '4', '--platform', 'gone', '--variation', 'restore'];
  const { exitCode, scene } = await project.hunt(...flags);
  t.is(exitCode, 3);
  t.is(scene.games, 4);
  t.regex(scene.findings.map(({ message }) => message).join(), /gone did not.*restore did not/);

  project.write('scenes/a.scene.js', 'throw new Error("broken");');
  t.like(await project.hunt('--platform', 'node'), {
    exitCode: 3,
    scene: { found: null, games: 0 },
  });
});

testWith('chromium')('a platform that cannot load the scene is said, and is no find', async (t) => {
  const project = createHunt(t, { top: "if (globalThis.document) throw new Error('no GPU');" });
  const { exitCode, scene, all } = await project.hunt('--tries', '4', '--platform', 'chromium');
  t.not(exitCode, 0);
  t.like(scene, { found: null, games: 4 }, all);
  t.regex(scene.findings[0].message, /chromium.*no GPU/);
});

test.serial('sound games raise no alarm, whatever they own', async (t) => {
  const worker = "new Worker(URL.createObjectURL(new Blob(['onmessage = () => postMessage(1)'])))";
  const scenes = {
    'a bigint seed': { keys: 'seed: 7n,', create: 'w.x = Number(seed % 1000n);' },
    'a loop': {
      top: 'let live;',
      keys: "time: 'virtual',",
      create: 'live = w; setInterval(() => live.x++, 10);',
      step: 'return advance(16);',
    },
    'a worker': {
      create: `const worker = ${worker};`,
      step: 'if (w.n === 1) return new Promise((done) => { worker.onmessage = done; worker.postMessage(0); });',
    },
  };
  for (const [name, scene] of Object.entries(scenes)) {
    const report = await hunt({ cwd: createHunt(t, scene).root, scene: 'a', tries: 3 });
    t.is(report.exitCode, 0, name);
    t.notRegex(report.scenes[0].notices.join(), /leaves state/, name);
  }
});

test.serial('a generator that ignores its argument is said, and is no find', async (t) => {
  const project = createHunt(t, { keys: 'inputs: () => ({ left: Math.random() < 0.5 }),' });
  const { exitCode, scene } = await project.hunt('--tries', '4');
  t.is(exitCode, 0);
  t.regex(scene.notices.join(), /--seed does not repeat this hunt/);
});

test.serial('a wrong call or generator is refused with its cause', async (t) => {
  for (const [keys, options, message] of [
    ['', { tries: 0 }, /tries is 0/],
    ['', { minutes: 0 }, /minutes is 0/],
    ['', { tries: 2, shard: '1/3' }, /all 3 shards/],
    ['inputs() {},', {}, /at step 1, inputs\(\) gave undefined/],
    ['inputs: (_, step) => [1 / (step - 5)],', {}, /at step 5, inputs\(\) gave Infinity/],
    ['inputs: async () => 1,', {}, /an instance of Promise/],
    ['inputs: () => null.x,', {}, /inputs\(\) threw TypeError.*a\.scene\.js:2/],
  ]) {
    const hunting = hunt({ cwd: createHunt(t, { keys }).root, scene: 'a', ...options });
    await t.throwsAsync(hunting, { name: 'UsageError', message });
  }
});

test.serial('the signal stops a hunt, and a find that was being shrunk is kept', async (t) => {
  const project = createHunt(t, { step: 'if (w.streak === 3) w.x += Math.random();' });
  for (const stage of ['tried', 'found']) {
    const stopping = new AbortController();
    const reason = new Error('enough');
    let last;
    const onProgress = ({ event }) => {
      last = event;
      if (event.startsWith(stage)) stopping.abort(reason);
    };
    const options = { cwd: project.root, scene: 'a', minutes: 60, onProgress };
    await t.throwsAsync(hunt({ ...options, signal: stopping.signal }), { is: reason });
    if (stage === 'found') t.true(project.exists(/--replay (\S+)/.exec(last)[1]));
  }
});
