import { symlinkSync } from 'node:fs';
import test from 'ava';
import { ESLint } from 'eslint';
import { execaSync } from 'execa';
import preset, { strict } from 'samesim/eslint';
import { createProject, tempFolder } from '../support/project.js';

const WITHOUT_TYPES = {
  languageOptions: { parserOptions: { projectService: false } },
  rules: { 'samesim/switch-exhaustiveness-check': 'off' },
};

/** Each finding as `file:line message`. */
async function lint(cwd, { files = ['.'], settings = {}, config = strict } = {}) {
  const overrideConfig = [...config, WITHOUT_TYPES, { settings: { samesim: settings } }];
  const results = await new ESLint({ cwd, overrideConfigFile: true, overrideConfig }).lintFiles(
    files,
  );
  return results.flatMap(({ filePath, messages }) =>
    messages.map(({ line, message }) => `${filePath.split(/[\\/]/).at(-1)}:${line} ${message}`),
  );
}

const placesOf = (findings) => findings.map((finding) => finding.split(' ')[0]);

const LERP =
  'export function lerp(a, b, t) {\n  const span = b - a;\n  return { span, at: a + span * t };\n}';
const BLEND = `const blend = (from: number, to: number, share: number): object => {
  const width = (to - from) as number; // the whole way
  return { span: width, at: from + width * share };
};`;

test('a copy under other names is an error in both files, whichever is linted', async (t) => {
  const project = createProject(t, { 'z/maths.js': LERP, 'a.ts': BLEND, 'dist/game.js': LERP });
  t.deepEqual(await lint(project.root, { files: ['a.ts'] }), [
    'a.ts:1 `blend` repeats `lerp` at z/maths.js:1. Reuse that one.',
  ]);
  t.deepEqual(await lint(project.root, { files: ['z'] }), [
    'maths.js:1 `lerp` is repeated by `blend` at a.ts:1. Reuse this one there.',
  ]);
  t.deepEqual(await lint(project.root, { files: ['z'], settings: { sources: ['z'] } }), []);
  t.deepEqual(await lint(project.root, { config: preset }), []);
  project.write('a.ts', BLEND.replace('to - from', 'to + from'));
  t.deepEqual(await lint(project.root, { files: ['z'] }), []);
  symlinkSync(project.path('z'), project.path('linked'), 'junction');
  t.deepEqual(await lint(project.root, { files: ['linked/maths.js'] }), []);
});

test('only a function that does the same is a copy', async (t) => {
  const pairs = [
    ['(a, b, t) => a + (b - a) * t', 'function (x, y, k) { return x + (y - x) * k; }', true],
    ['(n) => (n < 2 ? 1 : n * f(n - 1))', '(k) => (k < 2 ? 1 : k * g(k - 1))', true],
    ['(a, b, t) => a + (b - a) * t', '(a, b, t) => b + (a - b) * t', false],
    ['(a, b) => a.x * b.x + 1', '(a, b) => a.y * b.y + 1', false],
    ['(a, b) => a.x * b.x + 1', '(a, b) => a.x * b.x + 1n', false],
    ['(a, b) => a.x * b.x + 1', "(a, b) => a.x * b.x + '1'", false],
    ['({ x }, b) => x * b.x + 1', '({ y }, b) => y * b.x + 1', false],
    ['(a, b) => floor(a * b + a * 2)', '(a, b) => ceil(a * b + a * 2)', false],
    ['(a, b) => a + b', '(x, y) => x + y', false],
  ];
  for (const [f, g, isCopy] of pairs) {
    const { root } = createProject(t, { 'a.js': `const f = ${f};\nconst g = ${g};` });
    t.deepEqual(placesOf(await lint(root)), isCopy ? ['a.js:2'] : [], g);
  }
});

test('a tag must be registered', async (t) => {
  const { root } = createProject(t, {
    'a.js': '/** @gtag combat */\n/**\n * @gtag combat, comabt\n */\n// @gtag combat\n/** @gtag */',
  });
  const findings = await lint(root, { settings: { tags: ['combat'] } });
  t.deepEqual(placesOf(findings), ['a.js:3', 'a.js:5', 'a.js:6']);
  t.regex(findings[0], /"comabt" is not in settings.samesim.tags.*Did you mean "combat"/);
  const fromWindows = '\ufeffcombat\r\n'.split('\n');
  t.deepEqual(await lint(root, { settings: { tags: fromWindows } }), findings);
  t.is((await lint(root)).length, 5);
  await t.throwsAsync(lint(root, { settings: { tag: [] } }), { message: /unknown key "tag"/ });
  await t.throwsAsync(lint(root, { settings: { tags: 'combat' } }), { message: /not a list/ });
});

test('a doc comment has no history and no plans', async (t) => {
  const lines = [
    '/** Now in metres. */',
    '/** It was slow. */',
    '/** A fix for drift. */',
    '/** TODO [2999-01-01] more */',
    '/** A fixed step, known from `now`, Date.now or {@link fix}. @param {number} now its time */',
    '// It was slow, and now has a fix.',
    '/** @example\n * fix(now, was) */',
  ];
  const { root } = createProject(t, { 'a.js': lines.join('\n') });
  t.deepEqual(placesOf(await lint(root)), ['a.js:1', 'a.js:2', 'a.js:3', 'a.js:4']);
});

test('a to-do needs a window, and its date or task must be open', async (t) => {
  const today = new Date(Date.now() + 60_000).toISOString().slice(0, 10);
  const windows = ['', '[soon]', '[2020-01-01]', '[T-0041]', `[${today}]`, '[T-0042]'];
  const { root } = createProject(t, { 'a.js': windows.map((w) => `// TODO ${w} tune`).join('\n') });
  const findings = await lint(root, { settings: { openTasks: ['T-0042'] } });
  t.deepEqual(placesOf(findings), ['a.js:1', 'a.js:2', 'a.js:3', 'a.js:4']);
  t.regex(findings[3], /past its window of T-0041/);
});

test('an age and a count of commits come from git, and fail where it cannot tell', async (t) => {
  const todos = ['10d', '9d', '2 commits', '1 commit'].map(
    (window) => `// TODO [${window}] tune\n`,
  );
  const project = createProject(t, { 'sim/a.js': todos.join('') });
  const date = new Date(Date.now() - 10.5 * 24 * 3600_000).toISOString();
  const git = (...args) =>
    execaSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: project.root,
      env: { GIT_AUTHOR_DATE: date },
    });
  t.regex((await lint(project.root))[0], /age cannot be told: git finds no repository/);
  git('init');
  t.deepEqual(await lint(project.root), []);
  git('add', '.');
  for (const name of ['first', 'second', 'third']) git('commit', '--allow-empty', '-m', name);
  project.write('sim/a.js', `// TODO [0d] fresh\n  ${todos.join('')}`.replaceAll('\n', '\r\n'));
  t.deepEqual(await lint(project.root), [
    'a.js:3 This to-do is past its window of 9d: it is 10 days old. Do it, or drop it.',
    'a.js:5 This to-do is past its window of 1 commit: it is 2 commits old. Do it, or drop it.',
  ]);
  const shallow = tempFolder(t);
  git('clone', '--depth', '1', '--no-local', '.', shallow);
  const findings = await lint(shallow);
  t.is(findings.filter((finding) => finding.includes('the clone is shallow')).length, 4);
});
