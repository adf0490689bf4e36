import { existsSync, readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import { BUILDER_NAMES } from '../contract/artifact.ts';
import { UsageError } from '../contract/errors.ts';
import { LIMITS } from '../contract/limits.ts';
import { parseWith, readEditedJsonFile } from '../system/json-file.ts';

export const CONFIG_FILE_NAME = 'samesim.config.json';

/** Names that people give a config, which samesim does not read. */
const LOOKALIKE =
  /^(samesim[.-]config|\.samesimrc)(\.(json[c5]?|[cm]?[jt]s|ya?ml|toml|json\.(txt|json)))?$/i;

const text = z.string().check(z.minLength(1));

/** JSON reads the \b of "test\baselines" as a backspace. Doubled, it must work on Linux too. */
const folder = text.check(
  z.regex(/^\P{Cc}*$/u, 'expected a folder. A lone backslash is an escape in JSON, so write /'),
  z.overwrite((path) => path.replaceAll('\\', '/')),
);

/** What the config file, the command line and the API all accept. */
export const runSettingsShape = {
  platforms: z.optional(z.array(text).check(z.minLength(1))),
  variations: z.optional(z.array(text)),
  repeat: z.optional(
    z
      .int()
      .check(
        z.gte(2, 'expected 2 or more, since one run cannot show nondeterminism'),
        z.lte(LIMITS.repeat),
      ),
  ),
  timeout: z.optional(z.number().check(z.gt(0), z.lte(LIMITS.timeoutSeconds))),
  jobs: z.optional(z.int().check(z.gte(1))),
  seed: z.optional(z.int().check(z.gte(0), z.lte(0xffff_ffff))),
};

const configSchema = z.strictObject({
  scenes: z.optional(folder),
  baselines: z.optional(folder),
  reports: z.optional(folder),
  builder: z.optional(z.enum(BUILDER_NAMES)),
  serve: z.optional(
    z.union(
      [z.array(folder), z.record(z.string(), folder)],
      'expected a list of folders, or an object such as {"/maps": "resources/maps"}',
    ),
  ),
  ...runSettingsShape,
  /** Each platform checks the rest of its own entry. */
  platformSettings: z.optional(z.record(text, z.looseObject({ kind: z.optional(text) }))),
});

export type Config = z.infer<typeof configSchema>;

export async function readConfig(
  path: string,
  label: string,
  isRequired: boolean,
): Promise<Config> {
  const data = await readEditedJsonFile(
    path,
    label,
    'A config is a plain JSON object, with no comments, no trailing commas, and / in paths.',
  );
  if (!isRequired) refuseLookalikes(dirname(path), data !== undefined);
  if (data === undefined && isRequired)
    throw new UsageError(
      `The config file ${label} does not exist. Check the path, or leave --config out.`,
    );
  return data === undefined ? {} : parseWith(configSchema, data, label);
}

function refuseLookalikes(root: string, hasConfig: boolean): void {
  const names = existsSync(root) ? readdirSync(root) : [];
  // On Windows and macOS, the name in another case is the config itself.
  const found = names.find(
    (name) => LOOKALIKE.test(name) && !(hasConfig && name.toLowerCase() === CONFIG_FILE_NAME),
  );
  if (found === undefined) return;
  throw new UsageError(
    `${found} looks like a config, and samesim reads only ${CONFIG_FILE_NAME}, as plain JSON. Move its settings there, and remove it.`,
  );
}
