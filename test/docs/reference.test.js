// The reference's tables name exactly what the product has.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import { VARIATION_NAMES } from '../../harness/contract/scene.ts';
import { EXIT_CODES } from '../../harness/judge/verdict.ts';
import { createProject, repository } from '../support/project.js';

const readPage = (page) => readFileSync(join(repository, `docs/reference/${page}.md`), 'utf8');
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const codeIn = (text) => captures(text, /`([^`]+)`/g);

/** The rows of the first table after a heading, each as its cells. */
function readTable(page, heading) {
  const [table] = /(^\|.*\n)+/m.exec(readPage(page).split(`# ${heading}\n`)[1]);
  const rows = table.trimEnd().split('\n').slice(2);
  return rows.map((row) => row.split('|').slice(1, -1));
}

function namesIn(page, heading, column = 0) {
  return readTable(page, heading)
    .flatMap((cells) => codeIn(cells[column]))
    .sort();
}

/** A cell such as "The checks, `init`" or "All but `mcp`". */
function commandsIn(cell, commands) {
  const named = codeIn(cell);
  if (cell.includes('All but')) return commands.filter((command) => !named.includes(command));
  const [, checks] = /The \*\*checks\*\* are ([^.]+)/.exec(readPage('commands'));
  return cell.includes('The checks') ? [...codeIn(checks), ...named] : named;
}

/** Types leave no trace at run time, so they are read from the source. */
function exportedTypes(file) {
  const source = readFileSync(file, 'utf8');
  const declared = captures(source, /^export (?:interface|type) (\w+)/gm);
  const typeLists = captures(source, /^export type \{([^}]+)\}/gm).join(',');
  const mixedLists = captures(source, /^export \{([^}]+)\}/gm).join(',');
  const wholeFiles = captures(source, /^export (?:type )?\* from '(.+)'/gm);
  return [
    ...declared,
    ...captures(typeLists, /(\w+)\s*(?:,|$)/g),
    ...captures(mixedLists, /type (?:\w+ as )?(\w+)/g),
    ...wholeFiles.flatMap((other) => exportedTypes(join(dirname(file), other))),
  ];
}

/** What an error offers in the place of an unknown key. */
function choicesIn({ stderr }) {
  const [, choices] = /Choose from: (.+?)\./.exec(stderr);
  return choices.split(', ').sort();
}

test('commands.md has every command, and every flag with the commands that take it', async (t) => {
  const project = createProject(t);
  const help = async (...words) => (await project.run([...words, '--help'])).stdout;
  const commands = captures(await help(), /^ {2}(\w+)/gm).sort();
  t.deepEqual(
    namesIn('commands', 'Commands').map((usage) => usage.split(' ')[1]),
    commands,
  );

  const rows = [...readTable('commands', 'Common flags'), ...readTable('commands', 'Other flags')];
  for (const command of commands) {
    const documented = rows
      .filter(([, takers]) => commandsIn(takers, commands).includes(command))
      .flatMap(([flag]) => captures(flag, /`--(?:no-)?([\w-]+)/g));
    const real = captures(await help(command), /^ {2,6}--([\w-]+)/gm);
    t.deepEqual(documented.sort(), real.sort(), command);
  }
  for (const [flag, takers] of rows) {
    const named = commandsIn(takers, commands);
    t.true(named.length > 0 && named.every((name) => commands.includes(name)), flag);
  }
});

test('config.md has every key of the config', async (t) => {
  const project = createProject(t, { 'samesim.config.json': { unheardOf: 1 } });
  t.deepEqual(namesIn('config', 'Keys'), choicesIn(await project.run(['list'])));
});

test('scenes.md has every key of a scene', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': 'export default { steps: [1], create() {}, unheardOf: 1 };',
  });
  const keys = [...namesIn('scenes', 'Keys'), 'native'].sort();
  t.deepEqual(keys, choicesIn(await project.run(['list'])));
});

test('api.md has every function, type and module that the package exports', async (t) => {
  const api = await import('../../dist/index.js');
  t.deepEqual(namesIn('api', 'Functions'), Object.keys(api).sort());

  const types = exportedTypes(join(repository, 'harness/index.ts'));
  t.deepEqual(namesIn('api', 'Types', 1), types.sort());

  const { exports } = JSON.parse(readFileSync(join(repository, 'package.json'), 'utf8'));
  const modules = Object.keys(exports)
    .filter((path) => !['.', './package.json'].includes(path))
    .map((path) => path.replace('.', 'samesim'));
  t.deepEqual(namesIn('api', 'Other modules'), modules.sort());
});

test('verdicts.md has the verdicts in their order, with their exit codes', (t) => {
  const rows = readTable('verdicts', 'Verdicts');
  t.deepEqual(
    rows.map(([verdict, , code]) => [codeIn(verdict)[0], Number(code)]),
    Object.entries(EXIT_CODES),
  );
});

test('variations.md has every variation', (t) => {
  t.deepEqual(namesIn('variations', 'The variations'), VARIATION_NAMES.toSorted());
});
