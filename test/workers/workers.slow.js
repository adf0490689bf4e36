import test from 'ava';
import { counterScene, createProject } from '../support/project.js';
import { byName, checkFaults, DOUBLE, faultyScenes, start, workerScene } from './scenes.js';

const verify = (platform, ...more) => ['verify', '--no-baseline', '--platform', platform, ...more];

test.serial("on node, a worker's fault is the run's error", async (t) => {
  const { report } = await createProject(t, faultyScenes('true')).json(['sanity']);
  checkFaults(t, byName(report), 'node');
});

test.serial('the jobs variation fails scenes that use replies as they arrive', async (t) => {
  const two = `const workers = [${start('double.js')}, ${start('double.js')}];`;
  const listen = `${two} workers[0].onmessage = ({ data }) => (x += data);`;
  const virtual = (scene) =>
    scene.replace('params, job', 'advance').replace('layout:', "time: 'virtual', layout:");
  const project = createProject(t, {
    ...DOUBLE,
    'scenes/awaits.scene.js': workerScene({
      create: two,
      step: 'for (const reply of await Promise.all(workers.map((w, i) => ask(w, n + i)))) x = x / 2 + reply;',
    }),
    'scenes/ordered.scene.js': workerScene({
      create: `${two} const got = []; let wake; workers[0].onmessage = ({ data }) => { got.push(data); wake?.(); };`,
      step: `workers[0].postMessage(n);
        while (n % 10 === 0 && got.length < n) await new Promise((resolve) => (wake = resolve));
        if (n % 10 === 0) for (const reply of got) x = x / 2 + reply;`,
    }),
    'scenes/loop.js':
      'for (;;) postMessage((await new Promise((resolve) => (onmessage = resolve))).data);',
    'scenes/loops.scene.js': workerScene({
      create: `const w = ${start('loop.js')};`,
      step: 'x += await ask(w, n);',
    }),
    'scenes/races.scene.js': workerScene({
      create: `${two} await ask(workers[0], 0); await ask(workers[1], 0);`,
      step: 'if (n === 5) await Promise.all(workers.map(async (w, i) => { const reply = await ask(w, i); x = x / 2 + reply; }));',
    }),
    'scenes/arrives.scene.js': counterScene({ create: listen, step: 'workers[0].postMessage(n);' }),
    'scenes/sleeps.scene.js': workerScene({
      create: `${two} await ask(workers[0], 0); workers[0].onmessage = ({ data }) => (x += data);`,
      step: 'workers[0].postMessage(n); await new Promise((resolve) => setTimeout(resolve, 30));',
    }),
    'scenes/virtual-awaits.scene.js': virtual(
      workerScene({ create: two, step: 'await advance(16); x += await ask(workers[0], n);' }),
    ),
    'scenes/virtual-arrives.scene.js': virtual(
      workerScene({ create: listen, step: 'workers[0].postMessage(n); await advance(16);' }),
    ),
  });
  const scenes = byName((await project.json(verify('node', '--variation', 'jobs'))).report);
  for (const name of ['awaits', 'ordered', 'loops', 'virtual-awaits'])
    t.is(scenes[name].verdict, 'agreed', name);
  for (const name of ['races', 'arrives', 'sleeps', 'virtual-arrives'])
    t.regex(scenes[name].verdict, /^(fragile|flaky)$/, name);
  t.deepEqual([...scenes.awaits.notices, ...scenes.loops.notices], []);
  t.regex(scenes.arrives.notices.join(), /a worker's reply/);
  t.regex(scenes['virtual-awaits'].notices.join(), /virtual time does not reach inside workers/);
});
