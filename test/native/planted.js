// Projects made of the programs in causes/.
import { createProject } from '../support/project.js';
import { testNeeding } from '../support/needs.js';
import { has } from './support.js';

export const test = testNeeding(
  'Linux, gcc, clang or valgrind',
  process.platform === 'linux' && has('cc', 'g++', 'clang', 'valgrind'),
);

/** The scene `sim` has the program's fault, and `repaired` does not. */
export function createPlanted(t, file, { flags = [], builds = {} } = {}) {
  const project = createProject(t);
  for (const name of [file, 'planted.h'])
    project.copy(`test/native/causes/${name}`, `scenes/${name}`);
  const compilers = { native: file.endsWith('.c') ? 'gcc' : 'g++', ...builds };
  for (const [name, own] of Object.entries({ sim: flags, repaired: ['-DREPAIRED'] })) {
    const targets = Object.entries(compilers).map(([target, compiler]) => [
      target,
      {
        build: [compiler, '-g', ...own, '{flags}', '-I{include}', file, '-o', '{out}/sim'],
        run: ['{out}/sim'],
      },
    ]);
    const native = { sources: [file], targets: Object.fromEntries(targets) };
    project.write(
      `scenes/${name}.scene.js`,
      `export default ${JSON.stringify({ steps: [8], native })};`,
    );
  }
  return project;
}

/** Explains the planted fault, and verifies its twin in the same way. */
export async function checkCause(t, file, expected, { args = [], ...options } = {}) {
  const { verdicts, hasLine = true, ...cause } = expected;
  const project = createPlanted(t, file, options);
  const flags = ['--platform', 'native', ...args];
  const { exitCode, scene, all } = await project.json(['explain', 'sim', ...flags]);
  t.is(exitCode, 1, all);
  t.true(verdicts.includes(scene.verdict), scene.verdict);
  const { divergence } = scene;
  t.like(divergence.cause, { ...cause, proven: true }, JSON.stringify(divergence.cause));
  t.truthy(divergence.cure.summary);
  const lines = project.read(`scenes/${file}`).split('\n');
  const line = lines.findIndex((text) => text.includes('/* the fault */')) + 1;
  t.is(divergence.origin?.site, hasLine ? `scenes/${file}:${line}` : undefined);

  const twin = await project.json(['verify', 'repaired', '--no-baseline', ...flags]);
  t.is(twin.exitCode, 0, twin.all);
  return divergence;
}
