// Games that own their loop.
import test from 'ava';
import { counterScene, createProject } from '../support/project.js';

const byName = ({ scenes }) => Object.fromEntries(scenes.map((scene) => [scene.name, scene]));

/** A scene under virtual time, whose readings are the object `seen`. */
const virtualScene = ({
  top = '',
  create = '',
  step = 'return advance(10);',
  hooks = '',
}) => `const seen = {}; ${top}
export default { steps: [3], layout: 'f64', time: 'virtual', async create({ advance }) {
  let n = 0; ${create}
  return { step() { n++; ${step} }, transforms(out) { out.add2d(0, n, 0, 0); }, readings: () => seen, ${hooks} };
} };`;

const LOOP = `const { requestAnimationFrame: nextFrame, setTimeout: after } = globalThis; const now = performance.now.bind(performance);
  const loop = (time) => { seen.frames++; seen.frameTime = time; seen.now = now(); seen.date = Date.now(); nextFrame(loop); };`;

test('under virtual time, clocks, timers and frames move only by advance(), alike on Node and Chromium', async (t) => {
  const create = `Object.assign(seen, { frames: 0, ticks: 0, naps: 0, order: 0 });
    nextFrame(loop);
    setInterval(() => seen.ticks++, 4000);
    await new Promise((resolve) => after(resolve, 20 + Math.random() * 30));
    seen.created = now() + new Date().getTime();
    for (const [digit, delay] of [[3, 25], [1, 7], [2, 7], [9, 31]]) after(() => (seen.order = seen.order * 10 + digit), delay);
    clearTimeout(after(() => (seen.order = -1), 1));
    cancelAnimationFrame(nextFrame(() => (seen.order = -1)));
    setInterval(() => (seen.lastTick = now()), 4);
    (async () => { for (;;) { await new Promise((resolve) => after(resolve, 3)); seen.naps++; } })();`;
  const project = createProject(t, {
    'scenes/awaits.scene.js': virtualScene({ top: LOOP, create }),
    'scenes/forgets.scene.js': virtualScene({ top: LOOP, create, step: 'advance(10);' }),
  });
  const { exitCode, report } = await project.json(['verify', '--no-baseline']);
  const start = Date.UTC(2024, 0, 1);
  const expected = {
    frames: 3,
    frameTime: 30,
    now: 30,
    date: start + 30,
    created: start,
    ticks: 0,
    lastTick: 28,
    naps: 10,
    order: 123,
  };
  t.is(exitCode, 0);
  t.deepEqual(
    report.scenes.flatMap(({ runs }) => runs.map(({ stamps }) => stamps[0].readings)),
    Array(6).fill(expected),
  );
  t.deepEqual(
    report.scenes.flatMap(({ notices }) => notices),
    [],
  );
});

test('virtual time hides no fault, and no variation passes idly under it', async (t) => {
  const project = createProject(t, {
    'scenes/random.scene.js': virtualScene({
      create: 'setTimeout(() => (seen.luck = Math.random()), 15);',
    }),
    'scenes/dated.scene.js': virtualScene({ create: 'seen.seed = Date.now();' }),
    'scenes/throws.scene.js': virtualScene({
      create: 'requestAnimationFrame(() => null.x);',
      step: 'advance(1);',
    }),
    'scenes/nan.scene.js': virtualScene({ step: 'advance();' }),
    'scenes/drawn.scene.js': virtualScene({
      create: 'await new Promise(requestAnimationFrame);',
      hooks: 'render() {},',
    }),
  });
  const scenes = byName(
    (await project.json(['sanity', '--variation', 'render,half-rate,clock'])).report,
  );
  t.like(scenes, {
    random: { verdict: 'flaky', divergence: { step: 2 } },
    dated: { verdict: 'fragile' },
    drawn: { verdict: 'unverified' },
  });
  t.regex(scenes.throws.findings[0].message, /at step 1, step\(\) threw TypeError/);
  t.regex(scenes.nan.findings[0].message, /advance\(\) got undefined/);
  t.regex(scenes.drawn.findings[0].message, /render did not run: under virtual time/);
  t.regex(scenes.drawn.notices[0], /create\(\) waited for frames/);
  t.like((await project.json(['explain', 'random', '--platform', 'node'])).scene.divergence.cause, {
    kind: 'random',
    site: 'scenes/random.scene.js:3',
  });
});

test('advance() without virtual time names the key', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': virtualScene({}).replace("time: 'virtual',", ''),
  });
  t.regex((await project.run(['sanity'])).stderr, /Add time: 'virtual'/);
});

test('a second create() sees the times that the first saw, and leftover state still shows', async (t) => {
  const timed = 'let last = performance.now(); seen.sum = 0;';
  const step = `await advance(1000 / 60); seen.sum += performance.now() - last; last = performance.now();`;
  const scene = (leftover) =>
    virtualScene({ create: `${timed} ${leftover}`, step }).replace('step()', 'async step()');
  const project = createProject(t, {
    'scenes/clean.scene.js': scene('seen.start = last;'),
    'scenes/leaky.scene.js': scene('seen.games = (seen.games ?? 0) + 1;'),
  });
  const { report } = await project.json(['sanity', '--variation', 'rerun']);
  t.like(byName(report), { clean: { verdict: 'agreed' }, leaky: { verdict: 'fragile' } });
});

test('every clock is virtual, and restore is left out', async (t) => {
  const step = `await advance(1000);
    const seconds = new Intl.DateTimeFormat('en', { second: 'numeric', timeZone: 'UTC' });
    seen.event = new Event('tick').timeStamp;
    seen.format = Number(seconds.format());
    seen.parts = Number(seconds.formatToParts()[0].value);
    seen.temporal = globalThis.Temporal?.Now.plainTimeISO('UTC').second ?? n;
    timer.refresh?.();`;
  const project = createProject(t, {
    'scenes/a.scene.js': virtualScene({
      create: 'const timer = setTimeout(() => {}, 1500);',
      step,
      hooks: 'save() {}, restore() {},',
    }).replace('step()', 'async step()'),
  });
  const { scene } = await project.json(['verify', '--no-baseline', '--variation', 'restore']);
  t.deepEqual(
    scene.runs.map(({ stamps }) => stamps[0].readings),
    Array(3).fill({ event: 3000, format: 3, parts: 3, temporal: 3 }),
  );
  t.regex(scene.findings[0].message, /restore did not run: under virtual time/);
});

test('a loop without virtual time, and a wait under it, are told what to do', async (t) => {
  const project = createProject(t, {
    'scenes/loops.scene.js': counterScene({ create: 'requestAnimationFrame(() => {});' }),
    'scenes/waits.scene.js': virtualScene({ step: 'return new Promise(requestAnimationFrame);' }),
    'scenes/throws.scene.js': virtualScene({ step: 'throw "no level";' }),
  });
  const { loops, waits, throws } = byName((await project.json(['sanity'])).report);
  t.regex(loops.findings[0].details.join(), /add time: 'virtual'/);
  t.regex(waits.findings[0].details.join(), /only by advance/);
  t.notRegex(throws.findings[0].details.join(), /only by advance/);
});
