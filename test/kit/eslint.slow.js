import { copyFileSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { ESLint } from 'eslint';
import { execaNode } from 'execa';
import preset from 'samesim/eslint';
import { CASES } from './eslint-cases.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const PEERS = ['eslint', 'eslint-plugin-unicorn', 'typescript-eslint'];
const CONFIG = `
  import { defineConfig } from 'eslint/config';
  import samesim from 'samesim/eslint';
  export default defineConfig({ files: ['sim/**'], extends: [samesim] });`;

const errors = ({ messages }) =>
  messages.filter(({ severity }) => severity === 2).map(({ ruleId, message }) => ruleId ?? message);

async function lintText(code, ...laterConfigs) {
  const [result] = await new ESLint({
    overrideConfigFile: true,
    overrideConfig: [...preset, ...laterConfigs],
  }).lintText(code);
  return [...new Set(errors(result))];
}

/** Runs ESLint's command line in a throwaway game that has only `peers` installed. */
function lintGame(t, files, { peers = PEERS, env = {} } = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'samesim-lint-'));
  t.teardown(() => rmSync(cwd, { recursive: true }));
  const made = (path) => (
    mkdirSync(dirname(join(cwd, path)), { recursive: true }),
    join(cwd, path)
  );
  for (const file of ['package.json', 'dist/kit/eslint.js'])
    copyFileSync(join(root, file), made(`node_modules/samesim/${file}`));
  for (const peer of peers)
    symlinkSync(join(root, 'node_modules', peer), made(`node_modules/${peer}`), 'junction');
  const settings = {
    'eslint.config.mjs': CONFIG,
    'tsconfig.json': '{ "compilerOptions": { "strict": true } }',
    'package.json': '{}',
  };
  for (const [path, text] of Object.entries({ ...settings, ...files }))
    writeFileSync(made(path), text);
  return execaNode(join(root, 'node_modules/eslint/bin/eslint.js'), ['--format', 'json'], {
    cwd,
    env,
    nodeOptions: [],
    reject: false,
  });
}

const errorsByFile = ({ stdout }) =>
  Object.fromEntries(
    JSON.parse(stdout).map((file) => [file.filePath.split(/[\\/]/).at(-1), errors(file)]),
  );

for (const [rule, pairs] of Object.entries(CASES)) {
  test(`${rule} catches each fault and passes its twin`, async (t) => {
    for (const [fault, twin] of pairs) {
      t.deepEqual(await lintText(fault), [`samesim/${rule}`], fault);
      t.deepEqual(await lintText(twin), [], twin);
    }
  });
}

test('no comment waives a rule', async (t) => {
  for (const comment of [
    '/* eslint-disable */',
    '// eslint-disable-next-line',
    '/* eslint samesim/no-restricted-globals: off */',
  ]) {
    t.deepEqual(await lintText(`${comment}\nDate.now()`), ['samesim/no-restricted-globals']);
  }
});

test("a game's own restrictions and the preset's both hold", async (t) => {
  const own = { rules: { 'no-restricted-globals': ['error', 'event'] } };
  t.deepEqual(await lintText('event; Date', own), [
    'no-restricted-globals',
    'samesim/no-restricted-globals',
  ]);
});

test.serial('checks TypeScript with its types, and only the files chosen', async (t) => {
  const choose = (cases) => `export function f(kind: 'a' | 'b') { switch (kind) { ${cases} } }`;
  const result = await lintGame(t, {
    'sim/missing.ts': choose("case 'a': return 1; default: return 2;"),
    'sim/complete.ts': choose("case 'a': return 1; case 'b': return 2;"),
    'sim/cast.ts': 'export const x = (Math as Math).sin(1);',
    'sim/types.ts':
      "import type { Stats } from 'node:fs'; export type T = [Stats, Date, typeof Math.abs, Pick<Math, 'abs'>];",
    'sim/view.jsx': 'export const x = <b>{Math.random()}</b>;',
    'menu.js': 'Math.random();',
  });
  t.deepEqual(errorsByFile(result), {
    'missing.ts': ['samesim/switch-exhaustiveness-check'],
    'complete.ts': [],
    'cast.ts': ['samesim/no-restricted-syntax'],
    'types.ts': [],
    'view.jsx': ['samesim/no-restricted-properties'],
    'menu.js': [],
    'eslint.config.mjs': [],
  });
});

test.serial('an expired to-do fails on a pull request', async (t) => {
  const env = { CI: 'true', GITHUB_ACTIONS: 'true', GITHUB_EVENT_NAME: 'pull_request' };
  const result = await lintGame(
    t,
    { 'sim/a.js': '// TODO [2020-01-01]: tune' },
    { env, peers: PEERS.slice(0, 2) },
  );
  t.is(result.exitCode, 1);
  t.deepEqual(errorsByFile(result)['a.js'], ['samesim/expiring-todo-comments']);
});

test.serial(
  'without typescript-eslint, JavaScript passes and TypeScript gets the install command',
  async (t) => {
    const found = errorsByFile(
      await lintGame(t, { 'sim/a.js': '', 'sim/b.ts': '' }, { peers: PEERS.slice(0, 2) }),
    );
    t.deepEqual(found['a.js'], []);
    t.regex(found['b.ts'][0], /npm install --save-dev typescript-eslint/);
  },
);

test.serial('a missing or old plugin gets the install command', async (t) => {
  const missing = await lintGame(t, {}, { peers: ['eslint'] });
  t.is(missing.exitCode, 2);
  t.regex(missing.stderr, /needs eslint-plugin-unicorn, which is not installed\. Run: npm install/);
  const oldPlugin = {
    'node_modules/eslint-plugin-unicorn/index.js':
      "module.exports = { meta: { version: '56.0.1' } };",
  };
  t.regex(
    (await lintGame(t, oldPlugin, { peers: ['eslint'] })).stderr,
    /65 or later, and found 56\.0\.1\. Run: npm install/,
  );
});
