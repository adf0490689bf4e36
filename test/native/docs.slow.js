import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createProject, repository } from '../support/project.js';
import { platformsOf, testWithEveryTarget } from './support.js';

testWithEveryTarget("the manual's first scene works as printed", async (t) => {
  const page = readFileSync(join(repository, 'docs/native.md'), 'utf8');
  const files = [...page.matchAll(/```\w+\n(\/[*/] (scenes\/\S+).*?)```/gs)].map(
    ([, code, file]) => [file, code],
  );
  const { exitCode, scene } = await createProject(t, Object.fromEntries(files)).json([
    'verify',
    '--no-baseline',
    '--platform',
    'node,native-arm64',
  ]);
  t.deepEqual([exitCode, platformsOf(scene)], [0, ['native', 'native', 'node', 'native-arm64']]);
});
