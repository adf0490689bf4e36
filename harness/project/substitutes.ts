// `--scene-seed` and `--replay`: what a call plays in the place of a scene's own seed and recording.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { UsageError } from '../contract/errors.ts';
import { parseWith } from '../system/json-file.ts';

export interface SubstituteOptions {
  /** Takes the place of each scene's own seed. The baselines are then left out. */
  sceneSeed?: number;
  /** A replay or a dump, which takes the place of each scene's own. The baselines are then left out. */
  replay?: string;
}

export interface Substitutes {
  /** As the caller gave them, for reports and the commands that they suggest. */
  given: SubstituteOptions;
  seed?: number;
  replayPath?: string;
}

const schema = z.object({
  sceneSeed: z.optional(z.int()),
  replay: z.optional(z.string().check(z.minLength(1))),
});

/** Gives undefined if the scenes play their own. */
export function readSubstitutes(cwd: string, options: SubstituteOptions): Substitutes | undefined {
  const given = parseWith(schema, options, 'Wrong option');
  const { sceneSeed: seed, replay } = given;
  if (replay === undefined) return seed === undefined ? undefined : { given, seed };
  const replayPath = resolve(cwd, replay);
  if (!existsSync(replayPath))
    throw new UsageError(
      `The replay ${replay} does not exist. --replay takes a path from the current folder.`,
    );
  return { given, seed, replayPath };
}
