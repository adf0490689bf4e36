import { APPROXIMATED } from './native-math.js';

const repeat = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join(' ');
const branches = (count) =>
  `function f(x) { ${repeat(count, (index) => `if (x === ${index}) return 1;`)} }`;
const nested = (depth) =>
  `function f(x) { ${repeat(depth, () => 'if (x) {')} ${repeat(depth, () => '}')} }`;
const statements = (count) => `function f(x) { ${repeat(count, () => 'x++;')} }`;

/** By rule: pairs of a planted fault and its clean twin. */
export const CASES = {
  'no-restricted-properties': [
    ...APPROXIMATED.map((name) => [
      `Math.${name}(x)`,
      `import { ${name} } from 'samesim/portable-math'; ${name}(x)`,
    ]),
    ['Math.random()', 'rng.random()'],
    ["Math['cos'](x)", "Math['sqrt'](x)"],
    ['Math?.exp(x)', 'Math?.fround(x)'],
    ['const { sin } = Math', 'const { abs, floor, imul, PI } = Math'],
    ['const { random: roll } = Math', 'const { random: roll } = rng'],
    ['a.localeCompare(b)', 'a < b'],
    ['x.toLocaleString()', 'x.toString()'],
    ['a.toLocaleUpperCase()', 'a.toUpperCase()'],
    ['Promise.race(jobs)', 'Promise.all(jobs)'],
  ],
  'no-restricted-globals': [
    ['Date.now()', 'sim.now()'],
    ['new Date()', 'class Date {}; new Date()'],
    ['const { now } = performance', 'function f(performance) { return performance.now }'],
    ['globalThis.Date.now()', 'sim.Date'],
    ['window.Math.sin(x)', 'const window = wall.opening; window.width'],
    ['const { Math: { random } } = self', 'const { random } = sim'],
    ['setTimeout(f, 1)', 'sim.after(1, f)'],
    ['requestAnimationFrame(f)', 'f()'],
    ['crypto.getRandomValues(bytes)', 'rng.fill(bytes)'],
    ['new Intl.Collator()', 'ids.sort()'],
    ['fetch(level)', 'params.level'],
    ['localStorage.tier', 'params.tier'],
    ['process.env.TIER', 'const process = {}; process.env'],
    ['console.log(x)', 'log.push(x)'],
    ['new WeakRef(x)', 'new WeakMap()'],
    ["eval('Math.random()')", "JSON.parse('1')"],
  ],
  'no-restricted-imports': [
    ["import { randomInt } from 'node:crypto'", "import { randomInt } from './crypto.js'"],
    ["import { readFile } from 'fs/promises'", "import { machine } from 'fsm'"],
    ["export { hrtime } from 'process'", "export { hrtime } from './process.js'"],
  ],
  'no-restricted-syntax': [
    ['x ** 1.5', 'x * Math.sqrt(x)'],
    ['2 ** x', '2n ** x'],
    ['x **= 2', 'x *= x'],
    ['const M = Math', 'const M = sim.Math'],
    ['Math[name](x)', 'table[name](x)'],
    ['const { abs, ...rest } = Math', 'const { abs } = Math'],
    ['const { [name]: f } = Math', 'const { max: f } = Math'],
    ['use({ Math })', 'use({ Math: portable })'],
    ['use({ library: Math })', 'use({ library: Math.abs })'],
    ["import('node:fs')", "import('./level.js')"],
    ["import('fs/promises')", "import('fsm')"],
    ['list.sort((a, b) => a.x > b.x)', 'list.sort((a, b) => (a.x > b.x) - (a.x < b.x))'],
    [
      'list.toSorted(function (a, b) { return a <= b })',
      'list.toSorted(function (a, b) { if (a < b) return -1; return a - b })',
    ],
  ],
  complexity: [[branches(10), branches(9)]],
  'max-depth': [[nested(4), nested(3)]],
  'max-statements': [[statements(41), statements(40)]],
  'max-params': [['(a, b, c, d, e, f) => 0', '(a, b, c, d, e) => 0']],
  'default-case': [
    [
      'switch (x) { case 1: break;\n// no default\n}',
      'switch (x) { case 1: break; default: throw new Error(x) }',
    ],
  ],
  'expiring-todo-comments': [
    ['// TODO: tune', '// TODO [2999-01-01]: tune'],
    ['// FIXME [2020-01-01]: tune', '// FIXME [2999-01-01]: tune'],
    ['/**\n * Aims.\n * TODO: tune\n */', '/**\n * Aims.\n * TODO [2999-01-01]: tune\n */'],
    ['/**\n * Aims.\n * TODO [2020-01-01]: tune\n */', '// Aims.'],
  ],
};
