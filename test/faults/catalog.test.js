import { readdirSync, readFileSync } from 'node:fs';
import test from 'ava';
import { catalog } from './catalog.js';

const folder = new URL('scenes/', import.meta.url);
const markedLines = (name) =>
  readFileSync(new URL(`${name}.scene.js`, folder), 'utf8').match(/\/\/ fault$/gm)?.length ?? 0;

test('every scene is in the catalog, and has a twin', (t) => {
  const expected = ['harmless', ...catalog.flatMap(({ name }) => [name, `${name}-repaired`])].map(
    (name) => `${name}.scene.js`,
  );
  t.deepEqual(
    readdirSync(folder)
      .filter((file) => file.endsWith('.scene.js'))
      .sort(),
    expected.sort(),
  );
});

test('a faulty scene marks one line, and its twin none', (t) => {
  for (const { name } of catalog)
    t.deepEqual([markedLines(name), markedLines(`${name}-repaired`)], [1, 0], name);
});
