// What a scene reports must be compared, or refused.
import test from 'ava';
import { counterScene, createProject, runCounter } from '../support/project.js';

const onNode = ['--platform', 'node'];

/** A scene whose step count is n. */
const sceneWith = (hooks, { top = '', create = '', keys = '' } = {}) => `${top}
export default { steps: [5], layout: 'f64', ${keys} create() {
  let n = 0; ${create}
  return { step() { n++; }, ${hooks} };
} };`;

const lay = (ids) =>
  `transforms(out) { (${ids}).forEach((id, index) => out.add2d(id, n, index, 0)); }`;
const SHUFFLED =
  'const deck = Array.from({ length: 52 }, (_, card) => [card, Math.random()]).sort((a, b) => a[1] - b[1]).map(([card]) => card);';

const filesOf = (scenes) =>
  Object.fromEntries(
    Object.entries(scenes).map(([name, source]) => [`scenes/${name}.scene.js`, source]),
  );
const byName = ({ scenes }) => Object.fromEntries(scenes.map((scene) => [scene.name, scene]));

test('the same ids in another order are a difference, at the step where it shows', async (t) => {
  const packed =
    'transforms(out) { out.addPacked(new Float64Array(52 * 7).fill(n), { ids: deck }); }';
  const project = createProject(
    t,
    filesOf({
      deck: sceneWith(lay('deck'), { create: SHUFFLED }),
      named: sceneWith(lay("deck.map((card) => 'card ' + card)"), { create: SHUFFLED }),
      packed: sceneWith(packed, { create: SHUFFLED }),
      brief: sceneWith(lay('n === 3 ? deck : [...deck.keys()]'), { create: SHUFFLED }),
    }),
  );
  const { exitCode, report } = await project.json(['rebaseline', '--reason', 'first', ...onNode]);
  const flakyAt = (step) => ({ verdict: 'flaky', divergence: { step } });
  t.like(
    { exitCode, ...byName(report) },
    { exitCode: 1, deck: flakyAt(0), named: flakyAt(0), packed: flakyAt(0), brief: flakyAt(3) },
  );
  t.false(project.exists('baselines'));
});

test('explain names the line that shuffled the ids', async (t) => {
  const project = createProject(t, filesOf({ deck: sceneWith(lay('deck'), { create: SHUFFLED }) }));
  const { scene } = await project.json(['explain', 'deck', ...onNode]);
  t.like(scene.divergence, {
    step: 0,
    difference: 'order',
    cause: { kind: 'random', site: 'scenes/deck.scene.js:3', proven: true },
  });
});

test('an order of ids is compared between platforms, under variations and across merged reports', async (t) => {
  const project = createProject(
    t,
    filesOf({
      platform: sceneWith(lay("typeof document === 'object' ? [1, 2] : [2, 1]")),
      rerun: sceneWith(lay('made++ > 5 ? [1, 2] : [2, 1]'), {
        top: 'let made = 0;',
        keys: "variations: ['rerun'],",
      }),
    }),
  );
  t.like(byName((await project.json(['verify', '--no-baseline'])).report), {
    platform: { verdict: 'diverged' },
    rerun: { verdict: 'fragile' },
  });

  const parted = createProject(
    t,
    filesOf({
      a: sceneWith(lay('ids'), {
        top: runCounter(t),
        create: 'const ids = runNumber() > 2 ? [1, 2] : [2, 1];',
      }),
    }),
  );
  for (const part of [1, 2])
    t.is(
      (await parted.run(['verify', '--no-baseline', ...onNode, '--reports', `out/${part}`]))
        .exitCode,
      0,
    );
  t.like(await parted.json(['merge', 'out', '--expect', 'node']), {
    exitCode: 1,
    scene: { verdict: 'flaky' },
  });
});

test('other ids altogether pass with a notice, and enter no digest or trail', async (t) => {
  const project = createProject(
    t,
    filesOf({
      uuids: sceneWith(lay('ids'), {
        create: 'const ids = [crypto.randomUUID(), crypto.randomUUID()];',
      }),
      plain: sceneWith(lay('[0, 1]')),
    }),
  );
  const { exitCode, stdout } = await project.run(['sanity']);
  const { uuids, plain } = byName(project.readJson('reports/report.json'));
  t.is(exitCode, 0);
  t.regex(stdout, /Notice for uuids: runs with the same records have other ids, first at step 0/);
  t.deepEqual([plain.notices, plain.runs[0].stamps], [[], uuids.runs[0].stamps]);
});

test('whatever a hook or a call of out would drop makes the scene unverified', async (t) => {
  const first = "out.add2d('a', n, 0, 0);";
  const cases = {
    late: [
      `async transforms(out) { ${first} await new Promise((go) => setTimeout(go, 500)); out.add2d('b', Math.random(), 0, 0); }`,
      /step 0, transforms\(\) returned a promise/,
    ],
    last: [
      `transforms(out) { ${first} if (n === 5) Promise.resolve().then(() => out.skip(1)).catch(() => {}); }`,
      /`out` was used after/,
    ],
    flat: [
      "transforms(out) { out.add2d('a', n, 0, 0, 0.5); }",
      /out\.add2d\(id, x, y, angle\) got one more argument, 0\.5/,
    ],
    solid: [
      "transforms(out) { out.add('a', n, 0, 0, 0, 0, 0, 1, undefined, 7); }",
      /out\.add\(.*one more argument, 7/,
    ],
    packed: [
      'transforms(out) { out.addPacked(new Float64Array(7).fill(n), {}, 9); }',
      /out\.addPacked\(.*one more argument, 9/,
    ],
    skip: [
      `transforms(out) { ${first} out.skip('b', 3); }`,
      /out\.skip\(id\) got one more argument, 3/,
    ],
    symbol: [
      `transforms(out) { ${first} }, readings: () => ({ [Symbol('hp')]: n })`,
      /Symbol\(hp\) would not be hashed/,
    ],
    hidden: [
      `transforms(out) { ${first} }, readings: () => Object.defineProperty({}, 'hp', { value: n })`,
      /"hp" would not be hashed/,
    ],
    promised: [
      `transforms(out) { ${first} }, readings: async () => ({ n })`,
      /readings\(\) returned an instance of Promise/,
    ],
    generator: [
      `transforms(out) { ${first} }, *audio() { n++; }`,
      /audio\(\) returned a generator/,
    ],
  };
  const project = createProject(
    t,
    filesOf(
      Object.fromEntries(Object.entries(cases).map(([name, [hooks]]) => [name, sceneWith(hooks)])),
    ),
  );
  const { exitCode, report } = await project.json(['sanity', '--variation', 'sound']);
  t.is(exitCode, 3);
  for (const [name, [, message]] of Object.entries(cases))
    t.regex(byName(report)[name].findings[0].message, message);
});

test('an async transforms() that never waits, and skip as a callback, drop nothing and pass', async (t) => {
  const project = createProject(
    t,
    filesOf({
      a: sceneWith("async transforms(out) { out.add2d('a', n, 0, 0); [7, 8].forEach(out.skip); }"),
    }),
  );
  t.like(await project.json(['sanity']), {
    exitCode: 0,
    scene: { runs: [{ stamps: [{ entities: 1, skipped: 2 }] }] },
  });
});

test('a timer that is pending at the end is a notice with its line, and one that fired or was cleared is not', async (t) => {
  const create = `clearTimeout(setTimeout(() => x++, 1e6)); await new Promise((go) => setTimeout(go));
    setTimeout(() => (x = Math.random()), 1e6);
    setInterval(() => x++, 1e6);`;
  const project = createProject(t, filesOf({ a: counterScene({ create }) }));
  const { exitCode, scene } = await project.json(['verify', '--no-baseline']);
  t.is(exitCode, 0);
  const sites = ({ notices }) =>
    notices.map((notice) => /from (\w+ at \S+) was still pending/.exec(notice)[1]);
  const expected = ['setTimeout at scenes/a.scene.js:5', 'setInterval at scenes/a.scene.js:6'];
  t.deepEqual([scene, ...scene.runs].map(sites), Array(4).fill(expected));
  for (const file of ['report.html', 'junit.xml', 'summary.md'])
    t.regex(project.read(`reports/${file}`), /scenes\/a\.scene\.js:5/);
});
