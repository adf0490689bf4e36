import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { ModuleArtifact, ProgramArtifact } from '../../contract/artifact.ts';
import type { EmscriptenBuild } from '../../probe/native/program.ts';
import { isFile } from '../../system/folders.ts';
import { hashParts } from '../../system/hash.ts';
import { hostScript } from '../../system/installation.ts';
import { ENTRY, writeModuleArtifact } from '../module-artifact.ts';
import { addHooks, describeScript, withoutBuildTraces } from './emscripten-script.ts';

/**
 * Makes a module of an Emscripten build, so that every platform that runs JavaScript scenes runs it
 * too. `name` is for errors.
 */
export function wrapEmscripten(
  { scene, file, args, env, definition }: ProgramArtifact,
  name: string,
  tempFolder: string,
): ModuleArtifact {
  const text = readFileSync(file, 'utf8');
  const script = basename(file);
  const described = describeScript(text, name);
  const companions = readCompanions(file, text);
  const build: EmscriptenBuild = {
    ...described,
    script,
    packages: [...companions.keys()].filter((companion) => companion.endsWith('.data')),
  };
  const entry = `import { emscriptenProgram } from './emscripten.mjs';
export const samesimProgram = {
  ...${JSON.stringify({ definition, args, env })},
  start: emscriptenProgram(${JSON.stringify(build)}, import.meta.url, (path) => import(path)),
};
`;
  const files = new Map<string, Buffer | string>([
    [ENTRY, entry],
    ['emscripten.mjs', readFileSync(hostScript('emscripten'))],
    // In a classic worker its names would otherwise be globals.
    ['thread.js', `(() => {${readFileSync(hostScript('emscripten-thread'), 'utf8')}})();`],
    // Node would take a .js file for CommonJS.
    ['package.json', '{ "type": "module" }'],
    [`program/${script}`, addHooks(withoutBuildTraces(text))],
    ...[...companions].map(([companion, bytes]) => [`program/${companion}`, bytes] as const),
  ]);
  return writeModuleArtifact(scene, hashParts([...files].flat()), { files }, tempFolder);
}

/** The files beside the script that it names: its WASM, its preloaded files and its worker. */
function readCompanions(file: string, text: string): Map<string, Buffer> {
  const folder = dirname(file);
  const names = readdirSync(folder)
    .filter((name) => name !== basename(file) && isFile(join(folder, name)))
    .filter((name) => text.includes(`${name}"`) || text.includes(`${name}'`))
    .sort();
  return new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
}
