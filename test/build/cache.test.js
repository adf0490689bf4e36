// A stale hit would be a false pass, so each change must give what a build with no cache gives.
import {
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import test from 'ava';
import { throughCache } from '../../harness/build/cache/cache.ts';
import { esbuildBuilder } from '../../harness/build/esbuild/builder.ts';
import { createOnce } from '../../harness/system/once.ts';
import { counterScene, createProject, tempFolder } from '../support/project.js';

/** A file with the same time stamp as a build's start counts as changed during it. */
const CLOCK_TICK_MS = 20;

const contextOf = (t, project) => ({ project, tempFolder: tempFolder(t), once: createOnce() });

async function hashOf(t, project) {
  await delay(CLOCK_TICK_MS);
  const scene = { name: 'a', file: 'scenes/a.scene.ts', path: project.path('scenes/a.scene.ts') };
  return (await esbuildBuilder.build({ scene, root: project.root, context: contextOf(t, project) }))
    .bundleHash;
}

/** An entry is replaced by a rename, so a hit leaves its inode as it was. */
function entriesOf(project) {
  const names = readdirSync(project.path('.samesim/cache')).filter((name) => !name.startsWith('.'));
  return names
    .map((name) => project.path(`.samesim/cache/${name}`))
    .map((path) => [path, statSync(path).ino]);
}

const value = (number) => `export default ${number};`;
const importing = (path) => ({ 'scenes/a.scene.ts': `export { default } from '${path}';` });
const write = (file, contents) => (project) => project.write(file, contents);
const pathsTo = (...targets) => ({ compilerOptions: { paths: { '@/*': targets } } });
const FIELD = { 'scenes/a.scene.ts': 'export default class { field?: number; }' };
const fieldsDefined = (useDefineForClassFields) => ({
  compilerOptions: { useDefineForClassFields },
});

const CHANGES = {
  'an edit that keeps size and time stamp': [
    { ...importing('../game.js'), 'game.js': value(1) },
    (project) => {
      const { atime, mtime } = statSync(project.path('game.js'));
      project.write('game.js', value(2));
      utimesSync(project.path('game.js'), atime, mtime);
    },
  ],
  'a changed dependency': [
    { ...importing('lib'), 'node_modules/lib/index.js': value(1) },
    write('node_modules/lib/index.js', value(2)),
  ],
  "a dependency's other entry": [
    {
      ...importing('lib'),
      'node_modules/lib/index.js': value(1),
      'node_modules/lib/next.js': value(2),
    },
    write('node_modules/lib/package.json', { main: 'next.js' }),
  ],
  "a dependency's entry that was missing": [
    {
      ...importing('lib'),
      'node_modules/lib/index.js': value(1),
      'node_modules/lib/package.json': { main: 'out/lib' },
      'node_modules/lib/out/other.js': '',
    },
    write('node_modules/lib/out/lib.js', value(2)),
  ],
  "a dependency's file for Node alone": [
    {
      ...importing('lib'),
      'node_modules/lib/package.json': { exports: { node: './a.js', default: './b.js' } },
      'node_modules/lib/a.js': value(1),
      'node_modules/lib/b.js': value(1),
    },
    write('node_modules/lib/a.js', value(2)),
  ],
  'a file for Node alone that a package imports by its own name': [
    {
      ...importing('@org/game/rules'),
      'package.json': {
        name: '@org/game',
        exports: { './rules': { node: './a.js', default: './b.js' } },
      },
      'a.js': value(1),
      'b.js': value(1),
    },
    write('a.js', value(2)),
  ],
  'a file for Node alone in a linked package': [
    {
      ...importing('alias'),
      'lib/package.json': { name: 'lib', exports: { node: './a.js', default: './b.js' } },
      'lib/a.js': value(1),
      'lib/b.js': value(1),
      'node_modules/.keep': '',
    },
    write('lib/a.js', value(2)),
    (project) => symlinkSync(project.path('lib'), project.path('node_modules/alias'), 'junction'),
  ],
  'a file that shadows another ending': [
    { ...importing('../game'), 'game.js': value(1) },
    write('game.ts', value(2)),
  ],
  'a file that shadows a folder': [
    { ...importing('../src/game'), 'src/game/index.js': value(1) },
    write('src/game.js', value(2)),
  ],
  'a nearer package': [
    {
      ...importing('@org/lib'),
      'node_modules/@org/lib/index.js': value(1),
      'scenes/node_modules/@org/other/index.js': '',
    },
    write('scenes/node_modules/@org/lib/index.js', value(2)),
  ],
  'a file in an earlier folder of paths': [
    {
      ...importing('@/game'),
      'tsconfig.json': pathsTo('./mods/deep/*', './src/*'),
      'src/game.js': value(1),
      'mods/deep/other.js': '',
    },
    write('mods/deep/game.js', value(2)),
  ],
  'a file under baseUrl that shadows a package': [
    {
      ...importing('lib'),
      'tsconfig.json': { compilerOptions: { baseUrl: 'src' } },
      'node_modules/lib/index.js': value(1),
      'src/other.js': '',
    },
    write('src/lib.js', value(2)),
  ],
  'a changed tsconfig': [
    { ...FIELD, 'tsconfig.json': fieldsDefined(true) },
    write('tsconfig.json', fieldsDefined(false)),
  ],
  'a nearer tsconfig': [FIELD, write('scenes/tsconfig.json', fieldsDefined(false))],
  'a changed file that tsconfig extends': [
    {
      ...FIELD,
      'tsconfig.json': { extends: './config/base.json' },
      'config/base.json': fieldsDefined(true),
    },
    write('config/base.json', fieldsDefined(false)),
  ],
  'a changed asset': [
    { ...importing('./map.bin'), 'scenes/map.bin': '1' },
    write('scenes/map.bin', '2'),
  ],
  'an asset that was missing': [
    { 'scenes/a.scene.ts': "export default new URL('../maps/a.bin', import.meta.url);" },
    write('maps/a.bin', '1'),
  ],
  'a changed raw import': [
    { ...importing('./a.glsl?raw'), 'scenes/a.glsl': '1' },
    write('scenes/a.glsl', '2'),
  ],
  'a link that leads elsewhere': [
    {
      ...importing('lib'),
      'one/index.js': value(1),
      'two/index.js': value(2),
      'node_modules/.keep': '',
    },
    (project) => {
      rmSync(project.path('node_modules/lib'));
      symlinkSync(project.path('two'), project.path('node_modules/lib'), 'junction');
    },
    (project) => symlinkSync(project.path('one'), project.path('node_modules/lib'), 'junction'),
  ],
};

for (const [what, [files, change, setUp]] of Object.entries(CHANGES)) {
  test.serial(`a build is reused, but not after ${what}`, async (t) => {
    const project = createProject(t, files);
    setUp?.(project);
    const before = await hashOf(t, project);
    const entries = entriesOf(project);
    project.write('reports/report.json', '');
    t.deepEqual(
      [await hashOf(t, project), entries.length, entriesOf(project)],
      [before, 1, entries],
    );

    change(project);
    const after = await hashOf(t, project);
    project.remove('.samesim');
    t.not(after, before);
    t.is(after, await hashOf(t, project));
  });
}

test.serial('a damaged entry is built again', async (t) => {
  const project = createProject(t, { 'scenes/a.scene.ts': value(12345) });
  const hash = await hashOf(t, project);
  for (const damage of [
    (text) =>
      text.replace(/[\da-f]{32}(?!.*[\da-f]{32})/s, '0'.repeat(32)).replace('12345', '54321'),
    (text) => text.slice(0, 99),
    () => '',
  ]) {
    const [[path]] = entriesOf(project);
    writeFileSync(path, damage(readFileSync(path, 'latin1')), 'latin1');
    t.is(await hashOf(t, project), hash);
    t.true(readFileSync(path, 'latin1').includes('12345'));
  }
});

test.serial('a build during which an input changed is not kept', async (t) => {
  const project = createProject(t, { 'input.txt': 'old' });
  const path = join(project.root, 'input.txt');
  const build = () =>
    throughCache(contextOf(t, project), ['key'], async () => {
      const read = readFileSync(path, 'utf8');
      if (read === 'old') project.write('input.txt', 'new');
      return { value: read, listDependencies: () => ({ files: [path], lookups: new Map() }) };
    });
  t.deepEqual([await build(), await build()], ['old', 'new']);
});

test.serial('commands at once share the cache, while it is being deleted', async (t) => {
  const project = createProject(t, {
    'scenes/a.scene.js': counterScene(),
    'scenes/b.scene.js': counterScene(),
  });
  // A folder that is being written to cannot always be removed whole.
  const deleting = setInterval(
    () => rm(project.path('.samesim'), { recursive: true }).catch(() => {}),
    15,
  );
  const results = await Promise.all([1, 2, 3].map(() => project.run(['sanity']))).finally(() =>
    clearInterval(deleting),
  );
  t.deepEqual(
    results.map(({ exitCode }) => exitCode),
    [0, 0, 0],
  );
});

for (const [what, files] of Object.entries({
  'beside another': { 'levels/a.js': value(1) },
  'in an empty folder': { 'levels/.keep': '' },
  'in a new folder': {},
})) {
  test.serial(`an import with a computed path finds a new file ${what}`, async (t) => {
    const project = createProject(t, {
      ...files,
      'scenes/a.scene.ts': `export default async (name) => {
        try { return await import('../levels/' + name + '.js'); } catch {}
      };`,
    });
    const before = await hashOf(t, project).catch(() => 'does not build');
    project.write('levels/b.js', value(2));
    t.not(await hashOf(t, project), before);
  });
}
