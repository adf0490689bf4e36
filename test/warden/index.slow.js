import test from 'ava';
import * as samesim from 'samesim';
import { counterScene, createProject } from '../support/project.js';

const GAME = {
  'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
  'src/types.ts': 'export interface Point { x: number; y: number }\n',
  'src/maths.ts': `import type { Point } from './types.ts';

/**
 * Keeps a number between two bounds.
 * @gtag maths
 */
export const clamp = (value: number, low: number, high: number) =>
  Math.min(Math.max(value, low), high);

// TODO [2031-05-01]: drop the root
function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}
export const Vec = { distance }; // FIXME name
export function stub<T>(value: T): T {
  return value;
}
export const label = '// TODO in a string';
`,
  'src/old.cjs': `function Body() { this.x = 0; }
Body.prototype.move = function (by) {
  this.x += by; /* TODO [T-7] damp */
};
module.exports = { Body };
`,
  'src/ship.js': `import { clamp as limit, stub, Vec } from '@/maths.ts';
import { Body } from './old.cjs';
const { distance } = Vec;
export class Ship {
  body = new Body();
  /** @gtag ai, maths */
  steer() {
    this.body.move(limit(distance({ x: 0, y: 0 }, { x: 3, y: 4 }), 0, 1));
    return [1].map(lead);
  }
}
function lead() {
  return stub(0);
}
`,
  'src/unreached.js': '// TODO never seen\nexport function clampTwice() {}\n',
  'scenes/ship.scene.js': counterScene({
    top: "import { Ship } from '../src/ship.js';",
    step: 'new Ship().steer();',
  }),
  'scenes/plain.scene.js': counterScene({
    keys: "pipeline: { order: ['a', 'b'], signals: [{ name: 'hit', emitters: ['a'], consumers: ['b'] }] },",
  }),
};

const INDEX = '.samesim/index.ndjson';
const namesOf = (list) => list.map(({ name }) => name);
const recordsOf = (project) => project.read(INDEX).trimEnd().split('\n').map(JSON.parse);

test.serial('the index holds what the scenes reach, and each query is a view of it', async (t) => {
  const project = createProject(t, GAME);
  const cwd = project.root;
  const { stdout, exitCode } = await project.run(['index']);
  t.is(exitCode, 0);
  t.regex(stdout, /in 6 files, from 2 scenes\n1 hole, 3 to-dos, 0 probes$/);
  t.deepEqual(
    recordsOf(project).find(({ name }) => name === 'clamp'),
    {
      kind: 'function',
      id: 'src/maths.ts#clamp',
      name: 'clamp',
      aliases: [],
      file: 'src/maths.ts',
      line: 7,
      endLine: 8,
      exported: true,
      signature: '(value: number, low: number, high: number): number',
      doc: 'Keeps a number between two bounds.\n@gtag maths',
      tags: ['maths'],
      callees: ['Math.max', 'Math.min'],
      uses: [],
      holes: [],
      debts: [],
      probes: [],
    },
  );

  const best = async (query) => (await samesim.indexFind({ cwd, query })).matches[0];
  t.like(await best('keep within bounds'), { name: 'clamp', score: 1 });
  t.like(await best('distanse'), { name: 'distance', aliases: ['Vec.distance'], exported: true });
  t.like(await best('(Point, Point) => number'), { name: 'distance' });

  const [steer] = (await samesim.indexGraph({ cwd, name: 'steer' })).nodes;
  t.deepEqual(namesOf(steer.calls), ['clamp', 'distance', 'Body.move']);
  t.deepEqual(namesOf(steer.uses), ['lead']);
  t.deepEqual(namesOf(steer.calledBy), ['default.create.step']);
  const [root] = (await samesim.indexGraph({ cwd, name: 'Math.sqrt' })).nodes;
  t.deepEqual(namesOf(root.calledBy), ['distance']);

  t.deepEqual((await samesim.indexHoles({ cwd })).holes, [
    { file: 'src/ship.js', line: 13, text: 'stub(0)', declaration: 'lead', scenes: ['ship'] },
  ]);
  t.deepEqual((await samesim.indexHoles({ cwd, scenes: ['plain'] })).holes, []);
  t.deepEqual((await project.run(['index', 'debt'])).stdout.split('\n'), [
    'src/maths.ts:10  in distance: TODO [2031-05-01]: drop the root  (window: 2031-05-01)',
    'src/maths.ts:14  in Vec: FIXME name  (no window)',
    'src/old.cjs:3  in Body.move: TODO [T-7] damp  (window: T-7)',
  ]);
  t.deepEqual(
    (await samesim.indexTags({ cwd })).tags.map((tag) => [tag.name, namesOf(tag.declarations)]),
    [
      ['ai', ['Ship.steer']],
      ['maths', ['clamp', 'Ship.steer']],
    ],
  );
  t.is(
    (await project.run(['index', 'pipeline'])).stdout,
    'plain\n    1  a\n    2  b\n  hit: a -> b\nship: its engine offers no pipeline',
  );
});

test.serial('the same source gives the same bytes, wherever and however it is saved', async (t) => {
  const inferred = "import * as maths from './maths.ts';\nexport const all = maths;\n";
  const files = { ...GAME, 'src/ship.js': GAME['src/ship.js'] + inferred };
  const asOnWindows = Object.entries(files).map(([file, text]) => [
    file,
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
  ]);
  const here = createProject(t, files);
  const there = createProject(t, Object.fromEntries(asOnWindows), 'samesim test é ');
  there.write('src/types.ts', Buffer.from(`\ufeff${GAME['src/types.ts']}`, 'utf16le'));
  await here.run(['index']);
  await there.run(['index'], { env: { LANG: 'tr_TR.UTF-8', TZ: 'Asia/Tokyo' } });
  t.is(there.read(INDEX), here.read(INDEX));
  t.true(here.read(INDEX).includes('src/types.ts#Point'));
});

test.serial('no answer is stale', async (t) => {
  const project = createProject(t, {
    'src/unit.ts': 'export interface Unit { size: 1 }',
    'src/size.ts':
      "import type { Unit } from './unit';\nexport const size = () => ({} as Unit).size;",
    'scenes/a.scene.js': counterScene({ top: "import '../src/size.ts';" }),
  });
  const signature = async () =>
    (await samesim.indexFind({ cwd: project.root, query: 'size' })).matches[0].signature;
  t.is(await signature(), '(): 1');
  const fresh = project.read(INDEX);
  project.write(INDEX, fresh.replace('(): 1', '(): 7'));
  t.is(await signature(), '(): 1');
  t.is(project.read(INDEX), fresh);
  // The bundler never reads this file, and its length stays.
  project.write('src/unit.ts', 'export interface Unit { size: 2 }');
  t.is(await signature(), '(): 2');
});

test.serial('it reads an engine from before classes and modules', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene({ top: "import '../matter/geometry/Vertices.js';" }),
  });
  for (const path of ['geometry', 'core/Common.js'])
    project.copy(`node_modules/matter-js/src/${path}`, `matter/${path}`);
  const cwd = project.root;
  const { matches } = await samesim.indexFind({ cwd, query: 'dot product of two vectors' });
  t.like(matches[0], { name: 'Vector.dot', file: 'matter/geometry/Vector.js', exported: true });
  const [{ calledBy }] = (await samesim.indexGraph({ cwd, name: 'Vector.cross3' })).nodes;
  t.deepEqual(namesOf(calledBy), ['Vertices.hull']);
});

test.serial('what cannot be read or asked is said', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene({ top: "import '../src/a.ts';" }),
    'src/a.ts': "import type { Lost } from '@/lost';\nexport function advance(lost: Lost) {}",
  });
  const { report } = await project.json(['index', 'holes']);
  t.regex(report.notices.join(), /^src\/a.ts imports "@\/lost", which TypeScript cannot find/);
  const refusal = async (...args) => {
    const { exitCode, stderr } = await project.run(['index', ...args]);
    t.is(exitCode, 2, stderr);
    return stderr;
  };
  t.regex(await refusal('hole'), /Did you mean "holes"/);
  t.regex(await refusal('find'), /find needs something/);
  t.regex(await refusal('find', 'a', '--limit', '0'), /limit is 0/);
  t.regex(await refusal('graph', 'advanse'), /Did you mean "advance"/);
  project.write('scenes/a.scene.js', counterScene({ keys: 'pipeline: { order: [] },' }));
  t.regex(await refusal('pipeline'), /pipeline.signals is no array/);
  project.write('scenes/a.scene.js', 'export default {');
  t.regex(await refusal('debt'), /a.scene.js does not build/);
  project.write('scenes/a.scene.js', "throw new Error('no level');");
  project.write('scenes/b.scene.js', counterScene({ top: '// TODO tune' }));
  t.regex(await refusal('debt'), /a.scene.js does not load: .*no level/);
  const { stdout } = await project.run(['index', 'debt', 'b']);
  t.regex(stdout, /^scenes\/b.scene.js:1 .*TODO tune.*\nnote: a is not indexed.*no level/);
  project.write('node_modules/typescript/package.json', { version: '7.0.0' });
  t.regex(await refusal(), /TypeScript 7.0.0.*typescript@npm:@typescript\/typescript6/);
});
