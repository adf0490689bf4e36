import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const SOURCE = 'harness/probe/kernel/fnv.ts';
const FLAGS = ['-O3', '--runtime', 'stub', '--initialMemory', '2', '--use', 'abort='];

let compiled;

/** Serves `samesim:kernel`: the AssemblyScript kernel, compiled, as an array of bytes. */
export const kernelPlugin = {
  name: 'kernel',
  setup(build) {
    build.onResolve({ filter: /^samesim:kernel$/ }, ({ path }) => ({ path, namespace: 'kernel' }));
    build.onLoad({ filter: /./, namespace: 'kernel' }, async () => ({
      contents: `export default new Uint8Array([${(await (compiled ??= loadKernel())).join()}]);`,
    }));
  },
};

/** Loading the compiler takes seconds, so its output is kept among the installed packages. */
async function loadKernel() {
  const inputs = [SOURCE, 'node_modules/assemblyscript/package.json'].map((path) =>
    readFileSync(inRepository(path), 'utf8'),
  );
  const cached = inRepository(
    `node_modules/.cache/samesim/${createHash('sha256')
      .update([...inputs, ...FLAGS].join())
      .digest('hex')}.wasm`,
  );
  if (!existsSync(cached)) {
    mkdirSync(dirname(cached), { recursive: true });
    writeFileSync(`${cached}.${process.pid}`, await compileKernel());
    renameSync(`${cached}.${process.pid}`, cached);
  }
  return readFileSync(cached);
}

async function compileKernel() {
  const { default: compiler } = await import('assemblyscript/asc');
  let binary;
  const { error, stderr } = await compiler.main(
    [SOURCE, '--baseDir', inRepository(''), '--outFile', 'kernel.wasm', ...FLAGS],
    {
      writeFile: (name, contents) => {
        binary = contents;
      },
    },
  );
  if (error) throw new Error(`The kernel does not compile:\n${stderr.toString()}`);
  return binary;
}
