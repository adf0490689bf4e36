import { counterScene } from '../support/project.js';

/** Exports `add(a, b)`. The custom section takes it past the size that Vite inlines. */
const wasm = (padding) =>
  Buffer.concat([
    Buffer.from(
      '0061736d0100000001070160027f7f017f030201000707010361646400000a09010700200020016a0b',
      'hex',
    ),
    padding ? Buffer.concat([Buffer.from([0, 0x80, 0x40]), Buffer.alloc(8192)]) : Buffer.alloc(0),
  ]);

export const VITE_CONFIG = { builder: 'vite', platforms: ['node'] };

/** A scene that loads only if each expression gives its value. */
export function expectingScene(top, expectations, keys = '') {
  const checks = Object.entries(expectations).map(
    ([expression, value]) =>
      `expect(${JSON.stringify(expression)}, ${expression}, ${JSON.stringify(value)});`,
  );
  return counterScene({
    keys,
    top: `${top}
const text = async (url) => (await (await fetch(url)).text()).trim();
const ask = (worker) => new Promise((resolve) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.postMessage(21);
});
function expect(name, value, expected) {
  if (value !== expected) throw new Error(name + ' is ' + value);
}`,
    create: checks.join('\n'),
  });
}

/** A game with the usual Vite patterns, and with settings for a release that must not apply. */
export const gameFiles = (build = '') => ({
  'package.json': { type: 'module' },
  'samesim.config.json': VITE_CONFIG,
  'vite.config.ts': `import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
console.log('the config prints');
const levels = {
  name: 'levels',
  transform: (code: string, id: string) =>
    id.endsWith('.level') ? { code: 'export default ' + code.trim().length, map: null } : null,
  generateBundle() { this.emitFile({ type: 'asset', fileName: 'made.txt', source: 'made' }); },
  writeBundle: () => writeFileSync('dist/kept.txt', 'deployed'),
  closeBundle: () => writeFileSync('dist/kept.txt', 'deployed'),
};
export default defineConfig({
  base: 'https://cdn.invalid/game/',
  resolve: { alias: { '@': fileURLToPath(new URL('./src', import.meta.url)) } },
  define: { __GRAVITY__: '9' },
  plugins: [levels],
  build: {
    ${build}
    emptyOutDir: true,
    manifest: true,
    lib: { entry: 'src/absent.js', name: 'game', formats: ['umd', 'es'] },
    rollupOptions: { input: ['absent.html'], output: { dir: 'dist', entryFileNames: 'game.js' } },
  },
});`,
  'dist/kept.txt': 'kept',
  '.env': 'VITE_TIER=low\nVITE_NAME=game\n',
  '.env.production': 'VITE_TIER=high\n',
  'public/maps/a.txt': 'map\n',
  'src/double.ts': 'export const double = (value: number): number => value * 2;\n',
  'src/units/a.js': 'export default 1;\n',
  'src/units/b.js': 'export default 2;\n',
  'src/one.level': 'abc\n',
  'src/notes.txt': 'one\ntwo\n',
  'src/table.csv': 'table\n',
  'src/other.dat': 'other\n',
  'src/small.wasm': wasm(false),
  'src/large.wasm': wasm(true),
  'src/main.css': 'body { color: red }\n',
  'src/lazy.css': 'p { color: blue }\n',
  'src/lazy.js': `import './lazy.css';
import { double } from '@/double';
export const lazy = double(4);
`,
  'src/broken.js': "throw new Error('its own error');\n",
  'src/worker.js': `import { double } from '@/double';
self.onmessage = ({ data }) => self.postMessage(double(data));
`,
  'src/other/worker.js': `import url from '../table.csv?url';
self.onmessage = async () => self.postMessage((await (await fetch(url)).text()).trim());
`,
  'scenes/code.scene.js': expectingScene(
    `import { defineScene } from 'samesim';
import 'samesim/portable-math';
import * as recorder from 'samesim/recorder';
import { double } from '@/double';
import '@/main.css';
import level from '@/one.level';
import notes from '@/notes.txt?raw';
import tableUrl from '@/table.csv?url';
import initSmall from '@/small.wasm?init';
import initLarge from '@/large.wasm?init';
const units = import.meta.glob('../src/units/*.js', { eager: true, import: 'default' });
const isNode = globalThis.process?.versions?.node !== undefined;`,
    {
      'defineScene(1)': 1,
      'Object.keys(recorder).length > 0': true,
      'double(__GRAVITY__)': 18,
      'import.meta.env.VITE_TIER + import.meta.env.VITE_NAME': 'highgame',
      'import.meta.env.PROD && process.env.NODE_ENV': 'production',
      'Object.values(units).join()': '1,2',
      level: 3,
      'notes.slice(0, 3)': 'one',
      'await text(tableUrl)': 'table',
      "await text(new URL('../src/other.dat', import.meta.url))": 'other',
      '(await initSmall()).exports.add(1, 2)': 3,
      '(await initLarge()).exports.add(3, 4)': 7,
      "(await import('@/lazy.js')).lazy": 8,
      "await import('@/broken.js').catch((error) => error.message)": 'its own error',
      "'createRequire' in (await import('node:module')) === isNode": true,
    },
  ),
  'scenes/root.scene.js': expectingScene("import mapUrl from '/maps/a.txt?url';", {
    "await text('/maps/a.txt')": 'map',
    "await text(import.meta.env.BASE_URL + 'maps/a.txt')": 'map',
    'await text(mapUrl)': 'map',
    "await text('/made.txt')": 'made',
  }),
  'scenes/workers.scene.js': expectingScene(
    `import Plain from '@/worker.js?worker';
import Inline from '@/worker.js?worker&inline';`,
    {
      'await ask(new Plain())': 42,
      'await ask(new Inline())': 42,
      "await ask(new Worker(new URL('../src/worker.js', import.meta.url)))": 42,
      "await ask(new Worker(new URL('../src/other/worker.js', import.meta.url), { type: 'module' }))":
        'table',
    },
  ),
});

/** Math.random in a chunk of its own, at src/wind.ts:3. */
export const randomFiles = {
  'src/wind.ts': `export function wind(): number {
  const strength: number = 2;
  return strength * Math.random();
}
`,
  'scenes/random.scene.js': counterScene({
    create: "const { wind } = await import('../src/wind.ts');",
    step: 'x += wind();',
  }),
};
