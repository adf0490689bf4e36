import { copyFileSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PlatformError, type Platform } from '../../platforms/platform.ts';
import { buildBundle, type Bundle } from '../build/bundle.ts';
import { hashParts } from '../build/hash.ts';
import { hostScript } from '../installation.ts';
import type { SceneDefinition } from '../probe/protocol.ts';
import type { NativeTargetName } from '../probe/scene.ts';
import { projectPath } from '../project/project.ts';
import type { SceneFile } from '../project/scenes.ts';
import { settleAll, type Workspace } from '../run/workspace.ts';
import { findProgram, runBuild, type Recipe } from './build/build.ts';
import { hashOutput, readSources } from './build/sources.ts';
import { targetFor } from './platforms.ts';
import { programEnvironment } from './probe/definition.ts';

export interface NativeBundle {
  /** The scene as a module would export it, in plain JSON. */
  scene: unknown;
  /** What the program must find in its environment. */
  env: Record<string, string>;
  /** The scene's file and its sources, from the project's root. */
  sources: string[];
  /** By target, the hash of what its build made. */
  programHashes: Record<string, string>;
  /** The target that each platform runs, by the platform's name. */
  targets: Record<string, NativeTargetName | undefined>;
  /** Only the targets that the command needs. */
  programs: Partial<Record<NativeTargetName, BuiltProgram | UnbuiltProgram>>;
}

export interface BuiltProgram {
  file: string;
  args: string[];
  /** The scene's folder. */
  cwd: string;
}

export interface UnbuiltProgram {
  reason: string;
  remedy?: string;
}

export interface NativeBuildOptions {
  /** The platforms to build for. */
  platforms: readonly Platform[];
  /** Takes the place of `{flags}`. */
  flags?: readonly string[];
  /** The project's root, or what stands for it. */
  root: string;
}

/** The builds that a command has begun, so that scenes that share one make it once. */
const begunBuilds = new WeakMap<Workspace, Map<string, Promise<string>>>();

/** Builds a native scene's programs, and gives the bundle that runs them. `described` is the bundle of the scene's own file. */
export async function buildPrograms(
  workspace: Workspace,
  scene: SceneFile,
  described: Bundle,
  definition: SceneDefinition,
  { platforms, flags = [], root }: NativeBuildOptions,
): Promise<Bundle> {
  const { native: given, ...common } = definition;
  const { seed, ...form } = given!;
  const cwd = dirname(scene.path);
  const sources = readSources(workspace.project, scene, form.sources);
  const native: NativeBundle = {
    scene: { ...common, seed, native: form },
    env: programEnvironment(definition.steps, given!),
    sources: [scene.path, ...sources.paths].map((path) => projectPath({ root }, path)),
    targets: Object.fromEntries(platforms.map((platform) => [platform.name, targetFor(platform, given!)])),
    programs: {},
    programHashes: {},
  };
  const targets = new Set(Object.values(native.targets).filter((target) => target !== undefined));
  await settleAll([...targets].map(async (target) => {
    const { build, run: [program, ...args] } = form.targets[target]!;
    try {
      const out = await buildOnce(workspace, { label: `${scene.name}.${target}`, commands: build, flags, cwd, root });
      const file = findProgram(out, program!);
      if (target === 'wasm32') checkIsWasm(file, program!);
      native.programs[target] = { file, args, cwd };
      native.programHashes[target] = hashOutput(out);
    } catch (error) {
      if (!(error instanceof PlatformError)) throw error;
      native.programs[target] = { reason: error.message, remedy: error.remedy };
    }
  }));
  const { wasm32 } = native.programs;
  const bundle = wasm32 && 'file' in wasm32 ? await bundleWasm(workspace, scene, native, wasm32) : described;
  // The scene's code holds the commands. What compilers make of them differs between machines, and is left out.
  const hash = hashParts([described.hash, sources.hash, ...flags]);
  const sourceHash = hashParts([described.sourceHash, sources.sourceHash]);
  return { ...bundle, hash, sourceHash, inputs: [...described.inputs, ...sources.paths], native };
}

function buildOnce(workspace: Workspace, recipe: Recipe): Promise<string> {
  const begun = begunBuilds.get(workspace) ?? new Map<string, Promise<string>>();
  const key = JSON.stringify([recipe.cwd, recipe.commands, recipe.flags]);
  const building = begun.get(key) ?? runBuild(workspace, recipe);
  begunBuilds.set(workspace, begun.set(key, building));
  return building;
}

function checkIsWasm(file: string, program: string): void {
  if (readFileSync(file).subarray(0, 4).toString() === '\0asm') return;
  throw new PlatformError(`${program} is not a WebAssembly module`, 'Build the wasm32 target as a WASI command, as clang --target=wasm32-wasi does.');
}

/** An ordinary bundle, so that every platform that runs JavaScript scenes runs this too. */
function bundleWasm({ tempFolder }: Workspace, scene: SceneFile, native: NativeBundle, { file, args }: BuiltProgram): Promise<Bundle> {
  const root = mkdtempSync(join(tempFolder, 'wasm32-'));
  const path = join(root, 'wasm32.js');
  copyFileSync(file, join(root, 'program.wasm'));
  copyFileSync(hostScript('wasi'), join(root, 'wasi.js'));
  writeFileSync(path, [
    "import url from './program.wasm?url';",
    "import { wasiProgram } from './wasi.js';",
    `export default ${JSON.stringify(native.scene)};`,
    `export const program = wasiProgram(url, ${JSON.stringify([scene.name, ...args])});`,
  ].join('\n'));
  return buildBundle({ ...scene, path }, tempFolder, { root });
}
