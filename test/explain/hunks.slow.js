// explain names the hunk of the diff that changed a result, and never a wrong one.
import test from 'ava';
import { commitAll, git } from '../support/git.js';
import { counterScene, createProject } from '../support/project.js';

const scene = (top = "import { push } from '../rules.js';") =>
  counterScene({ top, step: 'x += push(n);' });
const lines = (...texts) => `${texts.join('\n// apart\n')}\n`;

/** Commits `before`, writes `after`, where null deletes a file, and gives the cause. */
async function causeOf(t, before, after) {
  const project = createProject(t, {
    '.gitignore': 'reports\n',
    'samesim.config.json': { platforms: ['node'] },
    'scenes/a.scene.js': scene(),
    ...before,
  });
  await commitAll(project);
  for (const [file, contents] of Object.entries(after)) {
    if (contents === null) project.remove(file);
    else project.write(file, contents);
  }
  const { stdout: status } = await git(project, 'status', '--porcelain');
  const {
    exitCode,
    scene: result,
    all,
  } = await project.json(['explain', 'a', '--against', 'HEAD']);
  t.is(exitCode, 1, all);
  t.is((await git(project, 'status', '--porcelain')).stdout, status);
  t.like(result.divergence.cause, { kind: 'change', proven: true });
  return result.divergence.cause;
}

test.serial('the hunk is found among harmless ones and a later fault, across CRLF', async (t) => {
  const rules = (name, early, late) =>
    lines(
      `const ${name} = 1;`,
      `const early = ${early}; // é`,
      `const late = ${late};`,
      `const base = () => ${name};`,
      'export const push = (n) => base() + (n > 4 ? early : 0) + (n > 20 ? late : 0);',
    );
  const cause = await causeOf(
    t,
    { 'rules.js': rules('one', 1, 1) },
    { 'rules.js': `// New.\n${rules('unit', 2, 2)}`.replaceAll('\n', '\r\n') },
  );
  t.like(cause, { site: 'rules.js:4', summary: 'the changes since HEAD, in rules.js:4' });
  t.deepEqual(cause.hunk, {
    file: 'rules.js',
    header: '@@ -2,3 +3,3 @@',
    lines: [' // apart', '-const early = 1; // é', '+const early = 2; // é', ' // apart'],
  });
});

test.serial(
  'hunks that work only together give their file, and the line that tracing finds',
  async (t) => {
    const rules = (name, value) =>
      lines(`const ${name} = ${value};`, `export const push = () => ${name};`);
    const cause = await causeOf(
      t,
      { 'rules.js': rules('a', 1) },
      { 'rules.js': rules('b', 2), 'scenes/a.scene.js': `${scene()}// Harmless.\n` },
    );
    t.like(cause, {
      hunk: undefined,
      site: 'rules.js:1',
      summary: 'the changes since HEAD, in rules.js',
    });
    t.regex(cause.notTested.join(), /which of 2 hunks in rules\.js/);
  },
);

test.serial('a half-applied change that gives a third result is not blamed', async (t) => {
  const rules = (a, b, c) =>
    lines(
      `const a = ${a};`,
      `const b = ${b};`,
      `const c = ${c};`,
      'export const push = () => a + b + c;',
    );
  const cause = await causeOf(t, { 'rules.js': rules(1, 8, 0) }, { 'rules.js': rules(8, 1, 1) });
  t.is(cause.site, 'rules.js:5');
});

test.serial('a hunk is found in a renamed file, beside a new one', async (t) => {
  const rules = (value) =>
    lines('const a = 1;', `const b = ${value};`, 'export const push = () => a + b;');
  const cause = await causeOf(
    t,
    { 'rules.js': rules(1) },
    {
      'rules.js': null,
      'src/laws.js': rules(2),
      'src/new.js': 'globalThis.harmless = 1;',
      'scenes/a.scene.js': scene("import { push } from '../src/laws.js'; import '../src/new.js';"),
    },
  );
  t.is(cause.site, 'src/laws.js:3');
});

test.serial('a binary file is named without a hunk', async (t) => {
  const rules = `const bytes = await (await fetch(new URL('./level.bin', import.meta.url))).arrayBuffer();
export const push = () => new Uint8Array(bytes)[1];\n`;
  const cause = await causeOf(
    t,
    { 'rules.js': rules, 'level.bin': Buffer.of(0, 200) },
    { 'rules.js': `// Harmless.\n${rules}`, 'level.bin': Buffer.of(0, 201) },
  );
  t.like(cause, { hunk: undefined, summary: 'the changes since HEAD, in level.bin' });
});
