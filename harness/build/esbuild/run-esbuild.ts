import { createRequire } from 'node:module';
import type * as Esbuild from 'esbuild';

const IN_MEMORY = { write: false, metafile: true } as const;

/** By how many percent Go lets the heap grow between collections. Its own 100 costs a large build a tenth more CPU time. */
const HEAP_GROWTH = '300';

/** Builds in memory. */
export function runEsbuild(
  options: Esbuild.BuildOptions,
): Promise<Esbuild.BuildResult<typeof IN_MEMORY>> {
  const { build } = loadEsbuild();
  // The first call starts esbuild's process before it returns, and there is no other way to give that a variable.
  const given = process.env.GOGC;
  process.env.GOGC ??= HEAP_GROWTH;
  try {
    return build({ ...options, ...IN_MEMORY });
  } finally {
    if (given === undefined) delete process.env.GOGC;
  }
}

/** Ends esbuild's process, and the builds in it. The next build starts another. */
export function stopEsbuild(): Promise<void> {
  return loadEsbuild().stop();
}

/** `require` skips the scan for named exports that `import` makes of a CommonJS file. */
function loadEsbuild(): typeof Esbuild {
  return createRequire(import.meta.url)('esbuild') as typeof Esbuild;
}
