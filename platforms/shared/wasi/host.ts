// Goes into a native scene's wasm32 artifact, and runs its WASI command wherever a scene can run.
import { ConsoleStdout, File, OpenFile, WASI } from '@bjorn3/browser_wasi_shim';
import { messageOf } from '../../../harness/system/errors.ts';
import type { Program } from '../../../harness/probe/native/program.ts';

const WASI_MODULE = 'wasi_snapshot_preview1';

export function wasiProgram(url: string, name: string): Program {
  return async (streams) => {
    const args = [name, ...streams.args];
    const module = await WebAssembly.compile(await (await fetch(url)).arrayBuffer());
    const foreign = WebAssembly.Module.imports(module).find(
      (needed) => needed.module !== WASI_MODULE,
    );
    if (foreign)
      return `imports ${foreign.module}.${foreign.name}, which is not part of WASI. Build it for wasm32-wasi, with nothing undefined.`;
    const isCommand = WebAssembly.Module.exports(module).some(({ name }) => name === '_start');
    if (!isCommand) return 'exports no _start. Build it as a WASI command, with a main().';

    const wasi = new WASI(
      args,
      Object.entries(streams.env).map((pair) => pair.join('=')),
      [
        new OpenFile(new File(new TextEncoder().encode(streams.input))),
        new ConsoleStdout((bytes) => {
          if (!streams.write(bytes)) throw new Error('stopped');
        }),
        new ConsoleStdout((bytes) => streams.print(bytes)),
      ],
      { debug: false },
    );
    // The shim's own counts characters, and so leaves too little room for an argument that is not ASCII.
    const measureArgs = (countAt: number, sizeAt: number): number => {
      const memory = new DataView(wasi.inst.exports.memory.buffer);
      memory.setUint32(countAt, args.length, true);
      memory.setUint32(sizeAt, new TextEncoder().encode(args.join(' ')).length + 1, true);
      return 0;
    };
    const instance = await WebAssembly.instantiate(module, {
      [WASI_MODULE]: { ...wasi.wasiImport, args_sizes_get: measureArgs },
    });
    try {
      const code = wasi.start(instance as unknown as Parameters<WASI['start']>[0]);
      return code === 0 ? undefined : `exited with code ${code}`;
    } catch (error) {
      return `trapped: ${messageOf(error)}`;
    }
  };
}
