import { symlinkSync } from 'node:fs';
import test from 'ava';
import { compile } from '../../harness/build/esbuild/compile.ts';
import { counterScene, createProject } from '../support/project.js';

/** (module (func (export "answer") (result i32) i32.const VALUE)) */
const wasmReturning = (value) =>
  Buffer.from(
    `0061736d010000000105016000017f03020100070a0106616e7377657200000a0601040041${value.toString(16).padStart(2, '0')}0b`,
    'hex',
  );

const readingsOf = ({ runs }) => runs.map(({ stamps }) => stamps[0].readings);

test.serial(
  'WASM, assets and replays reach Node and Chromium alike, from a path with spaces and accents',
  async (t) => {
    const top = `import { defineScene } from 'samesim';
    import * as linked from './linked.wasm';
    import level from './nivå 1.json';
    import heightsUrl from './heights.bin';
    import notes from './notes.md?raw';
    import { load } from 'engine';
    const enum Tier { High = 3 }`;
    const create = `const readings = {
    linked: linked.answer(), level: level.size, notes: notes.length, tier: Tier.High, seed, param: params.scale, ...await load(),
    heights: new Uint8Array(await (await fetch(heightsUrl)).arrayBuffer())[1],
    own: (await WebAssembly.instantiateStreaming(fetch(new URL('./a b/engine.wasm', import.meta.url)))).instance.exports.answer(),
    isRelease: +(process.env.NODE_ENV === 'production' && typeof defineScene === 'function'),
  };`;
    const keys = "seed: 8, params: { scale: 9 }, replay: './duel.jsonl',";
    const source = counterScene({
      top,
      keys,
      create,
      steps: '[2]',
      step: 'x += input.push;',
      hooks: 'readings: () => ({ ...readings, x }),',
    });
    const project = createProject(
      t,
      {
        'scenes/räv.scene.ts': `\ufeff${source.replaceAll('\n', '\r\n')}`,
        'scenes/duel.jsonl': '{"format":1}\n{"push":10}\n{"push":100}\n{"push":1000}\n',
        'scenes/linked.wasm': wasmReturning(1),
        'scenes/a b/engine.wasm': wasmReturning(2),
        'scenes/nivå 1.json': { size: 4 },
        'scenes/heights.bin': Buffer.of(0, 5),
        'scenes/notes.md': 'a\r\nb',
        'node_modules/engine/index.js': `const answerOf = async (url) => (await WebAssembly.instantiate(await (await fetch(url)).arrayBuffer())).instance.exports.answer();
      export const load = async () => ({
        packaged: await answerOf(new URL('engine.wasm', import.meta.url)),
        sibling: await answerOf(import.meta.url.replace(/[^/]*$/, '') + 'glue.wasm'),
      });`,
        'node_modules/engine/engine.wasm': wasmReturning(6),
        'node_modules/engine/glue.wasm': wasmReturning(7),
      },
      'samesim test å#%-',
    );
    const { exitCode, scene } = await project.json(['verify', '--no-baseline']);
    t.is(exitCode, 0, JSON.stringify(scene.findings));
    const expected = {
      linked: 1,
      own: 2,
      tier: 3,
      notes: 3,
      level: 4,
      heights: 5,
      packaged: 6,
      sibling: 7,
      seed: 8,
      param: 9,
      isRelease: 1,
      x: 112,
    };
    t.deepEqual(readingsOf(scene), [expected, expected, expected]);
  },
);

test.serial(
  'Node gets the files that a server would, and explain can prove that as the cause',
  async (t) => {
    const project = createProject(t, {
      'scenes/dual.scene.js': counterScene({
        top: "import { side } from 'dual';",
        hooks: 'readings: () => ({ side }),',
      }),
      'node_modules/dual/package.json': {
        exports: { node: './server.cjs', default: './client.js' },
      },
      'node_modules/dual/server.cjs': "exports.side = require('path').sep.length;",
      'node_modules/dual/client.js': 'export const side = 2;',
    });
    const { scene } = await project.json(['explain', 'dual']);
    t.deepEqual(readingsOf(scene), [{ side: 1 }, { side: 1 }, { side: 2 }, { side: 2 }]);
    t.like(scene.divergence, {
      step: 0,
      difference: 'reading',
      field: 'side',
      cause: { kind: 'bundle', proven: true },
    });
  },
);

test.serial(
  'the bundle hash follows the source and not its folder or the line endings of code',
  async (t) => {
    const files = {
      'scenes/a.scene.js': counterScene({
        top: "import game from '../index.js'; import lib from 'lib';",
        keys: "replay: 'a.jsonl',",
        steps: '[1]',
        step: 'x += game + lib;',
      }),
      'scenes/a.jsonl': '{"format":1}\n1\n',
      'index.js':
        "/*! Licence\n */\nnew URL('./map.json', import.meta.url);\nexport default `a\nb`.length;\n",
      'map.json': '{\n}\n',
    };
    const lib = { 'node_modules/lib/index.js': '// Code\nmodule.exports = 2;\n' };
    const hashOf = async (project) => (await project.json(['list'])).scene.bundleHash;
    const hash = await hashOf(createProject(t, { ...files, ...lib }));

    const onWindows = createProject(
      t,
      Object.fromEntries(
        Object.entries(files).map(([file, text]) => [file, text.replaceAll('\n', '\r\n')]),
      ),
      'Mitt spel ',
    );
    onWindows.write('map.json', files['map.json']);
    symlinkSync(
      createProject(t, lib, 'sköp-').path('node_modules'),
      onWindows.path('node_modules'),
      'junction',
    );
    t.is(await hashOf(onWindows), hash);

    for (const change of [
      { 'map.json': '{\r\n}\r\n' },
      { 'scenes/a.jsonl': '{"format":1}\n2\n' },
      { 'node_modules/lib/index.js': 'module.exports = 3;' },
    ]) {
      t.not(await hashOf(createProject(t, { ...files, ...lib, ...change })), hash);
    }
  },
);

test.serial('the build leaves arithmetic to the platform', async (t) => {
  const project = createProject(t, {
    'a.scene.ts': 'const k = 0.1;\nexport default [k * 3 + 0.2 * 3, 2 ** 0.5, Math.pow(k, 2)];',
  });
  const scene = { name: 'a', path: project.path('a.scene.ts'), file: 'a.scene.ts' };
  const { scripts } = await compile({ scene, root: project.root }, 'browser');
  const code = String(scripts.get('scene.mjs').code);
  t.true(code.includes('[k * 3 + 0.2 * 3, 2 ** 0.5, Math.pow(k, 2)]'), code);
});
