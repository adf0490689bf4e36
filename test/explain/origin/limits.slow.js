// What explain shows of an origin, and what it says where it has none.
import test from 'ava';
import { commitAll } from '../../support/git.js';
import { counterScene } from '../../support/project.js';
import { projectOf, readScene } from './support.js';

const SNAPSHOT_OF_X = 'save: () => [n, x], restore(saved) { [n, x] = saved; },';

async function explainCode(t, source, flags, files = {}) {
  const project = projectOf(t, { 'scenes/a.scene.js': source, ...files });
  const { scene } = await project.json(['explain', 'a', ...flags]);
  return scene.divergence;
}

test.serial(
  'the terminal and the page give the code, both values, the stack and then the cure',
  async (t) => {
    const project = projectOf(t, {
      'scenes/a.scene.ts': [
        "import { burn } from '../fuel.ts';",
        counterScene({ step: 'x += burn();', hooks: SNAPSHOT_OF_X }),
      ].join(''),
      // As Windows saves it.
      'fuel.ts':
        '\uFEFFconst tank: { left: number } = { left: 9 };\r\nexport function burn(): number {\r\n\treturn tank.left--; // <b>\u001b[2J\r\n}\r\n',
    });
    const { stdout } = await project.run(['explain', 'a', '--variation', 'restore']);
    t.regex(
      stdout,
      /origin: tank\.left at step 1, fuel\.ts:3\n[^]*> 3 \| {2}return tank\.left--;.*\n +\| {9}\^{9}\n[^]*called from: scenes\/a\.scene\.ts:6\n +node: 9\n.*: \d+\n[^]*cure/,
    );
    t.false(stdout.includes('\u001b'));
    const page = project.read('reports/report.html');
    t.regex(page, /<mark>tank\.left<\/mark>--; \/\/ &lt;b&gt;[^]*called from[^]*cure, not tried/);
  },
);

test.serial('a scene that instrumenting changes gets no line, and is told why', async (t) => {
  const source = counterScene({
    create: "let lost = 0; const depth = '$samesimRead' in globalThis ? 2 : 1;",
    step: 'x += depth + lost++;',
    hooks: SNAPSHOT_OF_X,
  });
  const { origin, unconfirmed, cause } = await explainCode(t, source, ['--variation', 'restore']);
  t.deepEqual([origin, unconfirmed], [undefined, undefined]);
  t.regex(cause.notTested.join(), /instrumenting the bundle changed the result of node and/);
});

test.serial('what cannot be confirmed is said to be only seen', async (t) => {
  // Neither side's value can be fed to the other, and only state() shows the difference.
  const source = `export default { steps: [20], create() {
    const world = { tick: 0, held: null };
    let tool = [];
    return {
      step() { world.tick++; world.held = tool; },
      state: () => world,
      save: () => world.tick,
      restore(tick) { world.tick = tick; tool = () => 0; },
    };
  } };`;
  const project = projectOf(t, { 'scenes/a.scene.js': source });
  const { stdout } = await project.run(['explain', 'a', '--variation', 'restore']);
  t.regex(stdout, /seen, unconfirmed: tool at step 1, scenes\/a\.scene\.js:5/);
  t.notRegex(stdout, /origin:/);
});

test.serial('a fed value that makes a loop endless does not hang explain', async (t) => {
  const source = counterScene({
    create: 'const turn = { goal: 0, at: 0 }; let lost = 0;',
    step: `turn.at = turn.goal++; while (turn.at !== turn.goal) turn.at++;
      if (n > 20) x += lost++;`,
    hooks: SNAPSHOT_OF_X,
  });
  const { origin } = await explainCode(t, source, ['--variation', 'restore']);
  t.is(origin.expression, 'lost');
});

test.serial('memory that WASM alone sees is named by its range', async (t) => {
  const source = readScene('wasm-counter')
    .source.replace('x += instance.exports.next();', 'x += instance.exports.next() > 20 ? 2 : 1;')
    .replace(
      'save: () => x,',
      'render() { new Uint8Array(instance.exports.memory.buffer)[257] = 1; },',
    );
  const { wasm } = await explainCode(t, source, ['--variation', 'half-rate']);
  t.like(wasm, { kind: 'memory', step: 0 });
  t.deepEqual(
    [wasm.range, wasm.values],
    [
      [257, 258],
      ['00', '01'],
    ],
  );
});

test.serial('a change gives the first expression that moved, and its hunk', async (t) => {
  const physics = (gravity, top = '') =>
    `${top}export const settings = { drag: 0.5, gravity: ${gravity} };\nexport const fall = (speed) => speed * settings.drag - settings.gravity;\n`;
  const project = projectOf(t, {
    '.gitignore': 'node_modules\nreports\n',
    'physics.js': physics(9.8),
    'scenes/a.scene.js': counterScene({
      top: "import { fall } from '../physics.js';",
      step: 'x = fall(x);',
    }),
  });
  await commitAll(project);
  project.write('physics.js', physics(9.81, '// Settings.\n\n'));
  const { scene } = await project.json(['explain', 'a', '--against', 'HEAD']);
  t.like(scene.divergence, {
    origin: { site: 'physics.js:3', step: 0, values: ['9.8', '9.81'] },
    cause: { kind: 'change', hunk: { file: 'physics.js' } },
  });
  t.regex(project.read('reports/report.html'), /class="same">\+export const settings/);
});

test.serial('a Vite build is traced, and minify turns its minifier off', async (t) => {
  const { source, sites } = readScene('class-name');
  const { origin, cause } = await explainCode(t, source, ['--variation', 'minify'], {
    'samesim.config.json': { platforms: ['node'], builder: 'vite' },
  });
  t.is(cause.kind, 'minify');
  t.like(origin, { site: sites[0].replace('class-name', 'a'), values: ['1', '7'] });
});

test.serial('a scene that reads no name passes minify', async (t) => {
  const project = projectOf(t, { 'scenes/a.scene.js': readScene('lost-class').source });
  const { exitCode, scene } = await project.json([
    'verify',
    '--no-baseline',
    '--variation',
    'minify',
  ]);
  t.is(exitCode, 0);
  t.true(scene.runs.some(({ variation }) => variation === 'minify'));
});

test.serial('a lost field that only state() shows is named, with the line of save()', async (t) => {
  const source = `export default { steps: [20], create() {
    let world = { tick: 0, flags: { won: false } };
    return {
      step() { world.tick++; },
      state: () => world,
      save: () => ({ tick: world.tick }),
      restore(saved) { world = saved; },
    };
  } };`;
  const { origin, cause } = await explainCode(t, source, ['--variation', 'restore']);
  t.is(origin, undefined);
  t.like(cause, { field: 'flags', site: 'scenes/a.scene.js:6' });
});
