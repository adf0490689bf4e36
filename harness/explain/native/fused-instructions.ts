import { execa } from 'execa';

/** Each reads only some CPUs' code, and the first that reads the program is used. */
const DISASSEMBLERS = ['objdump', 'aarch64-linux-gnu-objdump', 'llvm-objdump'];
const FUSED = /^\s*[\da-f]+:\s+(v?fn?m(add|sub)\w*|fml[as]\w*)\s/;
const SYSTEM_LIBRARY = /^(lib(c|m|dl|rt|log|pthread|gcc_s|stdc\+\+|c\+\+|c\+\+abi)\.so|ld-)/;

export interface FusedInstructions {
  /** The functions that hold any. */
  functions: string[];
  /** The program's own shared libraries, which were not looked into. */
  libraries: string[];
}

/**
 * Looks for fused multiply-add in a program's machine code. Gives undefined if no tool here can
 * read it.
 */
export async function findFusedInstructions(
  program: string,
  signal: AbortSignal,
): Promise<FusedInstructions | undefined> {
  for (const tool of DISASSEMBLERS) {
    const options = {
      reject: false,
      buffer: false,
      stdin: 'ignore',
      stderr: 'ignore',
      cancelSignal: signal,
    } as const;
    const listing = execa(
      tool,
      ['--private-headers', '--disassemble', '--demangle', '--no-show-raw-insn', program],
      options,
    );
    const functions = new Set<string>();
    const libraries: string[] = [];
    let current: string | undefined;
    for await (const line of listing) {
      current = /^[\da-f]+ <(.*)>:$/.exec(line)?.[1] ?? current;
      if (current !== undefined && FUSED.test(line)) functions.add(current);
      const library = /^\s*NEEDED\s+(.*)/.exec(line)?.[1];
      if (library !== undefined && !SYSTEM_LIBRARY.test(library)) libraries.push(library);
    }
    if (!(await listing).failed && current !== undefined)
      return { functions: [...functions], libraries };
  }
  return undefined;
}
