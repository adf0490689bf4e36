// The replay or the dump that a scene plays.
import { dirname, resolve } from 'node:path';
import type { Build } from '../build/builder.ts';
import { lastStepOf, type SceneDefinition } from '../contract/definition.ts';
import { UsageError } from '../contract/errors.ts';
import type { RunRequest } from '../contract/run.ts';
import type { Dump } from '../project/dump.ts';
import { projectPath } from '../project/project.ts';
import { readReplay } from '../project/replay.ts';
import type { SceneFile } from '../project/scenes.ts';
import type { Substitutes } from '../project/substitutes.ts';
import { hashParts } from '../system/hash.ts';

/** Only a dump has a seed and an end of its own. */
export interface SceneReplay extends Pick<RunRequest, 'seed' | 'lastStep'> {
  path: string;
  inputs: string;
}

export async function readSceneReplay(
  scene: SceneFile,
  definition: SceneDefinition | undefined,
  root: string,
  substitutes: Substitutes | undefined,
): Promise<SceneReplay | undefined> {
  const named = substitutes?.replayPath ?? definition?.replay;
  if (!definition || named === undefined) return undefined;
  const path = resolve(dirname(scene.path), named);
  const lastStamp = lastStepOf(definition);
  const replay = await readReplay(path, projectPath({ root }, path), lastStamp);
  if (Array.isArray(replay)) return { path, inputs: replay.join('\n') };

  // That also keeps a stranger's seed out of a program's arguments.
  if (definition.native)
    throw new UsageError(
      `${replay.file} is the dump of a JavaScript game, and ${scene.file} is a native scene. Give it a replay.`,
    );
  const steps = replay.inputs.length;
  if (steps === 0)
    throw new UsageError(`${replay.file} has no step to play. Call monitor.step() after each one.`);
  if (substitutes?.replayPath) return { path, ...gameOf(replay, steps) };
  if (steps < lastStamp)
    throw new UsageError(
      `${replay.file} ends at step ${steps}, and the scene's last stamp is step ${lastStamp}. Stamp earlier.`,
    );
  return { path, ...gameOf(replay, lastStamp) };
}

/** What makes a run play a dump's game, up to `lastStep`. */
export function gameOf({ seed, inputs }: Dump, lastStep: number): Omit<SceneReplay, 'path'> {
  // A scene in JavaScript may take text as its seed, and the probe only hands it on.
  return {
    seed: seed as number | undefined,
    inputs: inputs.slice(0, lastStep).join('\n'),
    lastStep,
  };
}

export function withReplay(build: Build, { path, inputs, seed }: SceneReplay): Build {
  const seedParts = seed === undefined ? [] : ['seed', JSON.stringify(seed)];
  // Stored reports hold hashes of this form.
  const extend = (hash: string): string => hashParts([hash, 'replay.txt', inputs, ...seedParts]);
  return {
    ...build,
    bundleHash: extend(build.bundleHash),
    sourceHash: extend(build.sourceHash),
    inputs: [...build.inputs, path],
  };
}
