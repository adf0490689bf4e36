import asc from 'assemblyscript/asc';

let compiled;

/** Serves `samesim:kernel`: the AssemblyScript kernel, compiled, as an array of bytes. */
export const kernelPlugin = {
  name: 'kernel',
  setup(build) {
    build.onResolve({ filter: /^samesim:kernel$/ }, ({ path }) => ({ path, namespace: 'kernel' }));
    build.onLoad({ filter: /./, namespace: 'kernel' }, async () => ({
      contents: `export default new Uint8Array([${(await (compiled ??= compileKernel())).join()}]);`,
    }));
  },
};

async function compileKernel() {
  let binary;
  const { error, stderr } = await asc.main(
    ['harness/probe/kernel/fnv.ts', '--outFile', 'kernel.wasm', '-O3', '--runtime', 'stub', '--initialMemory', '2', '--use', 'abort='],
    { writeFile: (name, contents) => { binary = contents; } },
  );
  if (error) throw new Error(`The kernel does not compile:\n${stderr.toString()}`);
  return binary;
}
