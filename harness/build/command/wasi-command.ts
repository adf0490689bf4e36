import { readFileSync } from 'node:fs';
import type { ModuleArtifact, ProgramArtifact } from '../../contract/artifact.ts';
import { PlatformError } from '../../contract/errors.ts';
import { hashParts } from '../../system/hash.ts';
import { hostScript } from '../../system/installation.ts';
import { ENTRY, writeModuleArtifact } from '../module-artifact.ts';

/**
 * Makes a module of a WASI command, so that every platform that runs JavaScript scenes runs it too.
 * `name` is for errors.
 */
export function wrapWasiCommand(
  { scene, file, args, env, definition }: ProgramArtifact,
  name: string,
  tempFolder: string,
): ModuleArtifact {
  const wasm = readFileSync(file);
  if (wasm.subarray(0, 4).toString() !== '\0asm') {
    throw new PlatformError(
      `${name} is not a WebAssembly module`,
      'Build the wasm32 target as a WASI command, as clang --target=wasm32-wasi does.',
    );
  }
  const entry = `import { wasiProgram } from './wasi.mjs';
export const samesimProgram = {
  ...${JSON.stringify({ definition, args, env })},
  start: wasiProgram(new URL('./program.wasm', import.meta.url).href, ${JSON.stringify(scene)}),
};
`;
  const files = new Map<string, Buffer | string>([
    [ENTRY, entry],
    ['program.wasm', wasm],
    ['wasi.mjs', readFileSync(hostScript('wasi'))],
  ]);
  return writeModuleArtifact(scene, hashParts([...files.values()]), { files }, tempFolder);
}
