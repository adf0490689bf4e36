import { dirname } from 'node:path';
import type { Artifact, ProgramArtifact, Target } from '../../contract/artifact.ts';
import type { TargetDefinition } from '../../contract/definition.ts';
import { PlatformError } from '../../contract/errors.ts';
import { NATIVE_DESKTOP, withoutLabel } from '../../contract/platform.ts';
import { NATIVE_TARGET_NAMES, type NativeBuildName } from '../../contract/scene.ts';
import { hashParts } from '../../system/hash.ts';
import { settleAll, unique } from '../../system/lists.ts';
import type { Builder, BuildRequest, Obstacle } from '../builder.ts';
import { debianEmscriptenEnv } from './debian-emscripten.ts';
import { findExistingProgram, type FoundProgram } from './existing-program.ts';
import { wrapEmscripten } from './emscripten.ts';
import { flagsFor } from './foreign-flags.ts';
import { findProgram, runBuild } from './run-build.ts';
import { hashOutput, readSources } from './sources.ts';
import { wrapWasiCommand } from './wasi-command.ts';

const WRAPPERS: Record<string, typeof wrapWasiCommand> = {
  emscripten: wrapEmscripten,
  wasm32: wrapWasiCommand,
};

/** Builds a native scene's programs with the scene's own commands. */
export const commandBuilder: Builder = {
  desktop: NATIVE_DESKTOP,
  targetsOf: (definition) => Object.keys(definition?.native?.targets ?? {}) as NativeBuildName[],
  describeMismatch: (targets) => ({
    reason: `the scene has no ${targets.filter((target) => NATIVE_TARGET_NAMES.some((name) => name === target)).join(' or ')} target`,
    remedy: 'Add one to native.targets, or leave the platform out.',
  }),
  async build(request) {
    const { scene, targets, loaded, context } = request;
    if (!loaded?.definition.native) throw new Error(`${scene.file} is not a native scene`);
    const { definition, bundle } = loaded;
    const { native } = loaded.definition;
    const sources = readSources(context.project, scene, native.sources);
    const artifacts = new Map<Target, Artifact>();
    const failures = new Map<Target, Obstacle>();
    const programInputs: string[] = [];
    await settleAll(
      unique(targets).map(async (name) => {
        const target = native.targets[name as NativeBuildName];
        if (!target) return;
        try {
          const { inputs, ...found } = await obtainProgram(request, name, target);
          programInputs.push(...inputs);
          const program: ProgramArtifact = {
            kind: 'program',
            scene: scene.name,
            ...found,
            env: target.env,
            cwd: dirname(scene.path),
            definition,
          };
          artifacts.set(
            name,
            WRAPPERS[withoutLabel(name)]?.(program, target.run[0], context.tempFolder) ?? program,
          );
        } catch (error) {
          if (!(error instanceof PlatformError)) throw error;
          failures.set(name, { reason: error.message, remedy: error.remedy });
        }
      }),
    );

    const programHashes = [...artifacts].map(([name, { hash }]) => [name, hash] as const).sort();
    // The scene's code holds the commands. What compilers make of them differs between machines.
    const sourceHash = hashParts([bundle.sourceHash, sources.sourceHash]);
    return {
      artifacts,
      failures,
      bundleHash:
        artifacts.size > 0
          ? hashParts([bundle.bundleHash, sources.hash, ...programHashes.flat()])
          : sourceHash,
      sourceHash,
      programHashes: Object.fromEntries(programHashes),
      inputs: [
        ...bundle.inputs,
        ...sources.paths,
        ...programInputs,
        ...listOriginalPaths(request, native.targets.native?.build ?? []),
      ],
      notices: bundle.notices,
    };
  },
};

async function obtainProgram(
  request: BuildRequest,
  name: string,
  { build: commands, run }: TargetDefinition,
): Promise<FoundProgram> {
  const { scene, root, context } = request;
  const cwd = dirname(scene.path);
  if (commands.length === 0) return findExistingProgram(run, cwd);
  const [program, ...args] = run;
  const flags = flagsFor(commands, request.flags ?? []);
  const { out, hash } = await context.once(JSON.stringify([cwd, commands, flags]), async () => {
    const folder = await runBuild(context, {
      label: `${scene.name}.${name}`,
      commands,
      flags,
      cwd,
      env: withoutLabel(name) === 'emscripten' ? debianEmscriptenEnv() : {},
      root,
    });
    return { out: folder, hash: hashOutput(folder) };
  });
  return { file: findProgram(out, program), args, hash, inputs: [] };
}

/**
 * Where the commands of a copy name the original by its whole path, they build the original's
 * files.
 */
function listOriginalPaths(
  { packagesFrom }: BuildRequest,
  commands: readonly string[][],
): string[] {
  if (!packagesFrom) return [];
  const words = commands
    .flat()
    .map((word) => word.replace(/\{env:(\w+)\}/g, (_, name: string) => process.env[name] ?? ''));
  return words
    .filter((word) => word.includes(packagesFrom.original))
    .map((word) => word.slice(word.indexOf(packagesFrom.original)));
}
