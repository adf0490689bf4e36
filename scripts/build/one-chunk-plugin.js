import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'esbuild';

/**
 * Puts `modules` and all that they import into one chunk. esbuild makes a chunk for each set of
 * entry points, so every other source file is made to import them.
 */
export async function oneChunkPlugin(modules) {
  const imports = modules.map((path) => `import ${JSON.stringify(resolve(path))};`).join('\n');
  const { metafile } = await build({
    stdin: { contents: imports, resolveDir: '.' },
    bundle: true,
    platform: 'node',
    packages: 'external',
    metafile: true,
    write: false,
    logLevel: 'error',
  });
  const inChunk = new Set(['<stdin>']);
  for (const file of inChunk)
    for (const { path, kind, external } of metafile.inputs[file].imports)
      if (kind === 'import-statement' && !external) inChunk.add(path);
  const paths = new Set([...inChunk].map((file) => resolve(file)));
  return {
    name: 'one-chunk',
    setup: ({ onLoad }) =>
      onLoad({ filter: /\.ts$/ }, ({ path }) =>
        paths.has(path)
          ? undefined
          : { contents: `${readFileSync(path, 'utf8')}\n${imports}`, loader: 'ts' },
      ),
  };
}
