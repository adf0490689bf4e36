import type { Options } from '../project/project.ts';
import type { SubstituteOptions } from '../project/substitutes.ts';

export interface Flag<Value = unknown> {
  type: 'boolean' | 'string';
  describe: string;
  default?: true;
  /** Gets a list if the flag is repeated. What it throws continues the flag's name. */
  coerce: (given: unknown) => Value;
}

export type Flags = Record<string, Flag>;

export type ValuesOf<Declared extends Flags> = {
  [Name in keyof Declared]?: ReturnType<Declared[Name]['coerce']>;
};

export const PROJECT_FLAGS = {
  config: textFlag('The config file (default: samesim.config.json, if there is one)'),
  json: switchFlag('Print one JSON document'),
};

/** For a command that loads scenes and compares nothing. */
export const SESSION_FLAGS = {
  timeout: numberFlag('Seconds that a run may go without progress (default: 60)'),
  jobs: numberFlag('The most runs at a time (default: about one for each core)'),
  ...PROJECT_FLAGS,
};

export const RUN_FLAGS = {
  platform: listFlag('Platforms, as a,b (default: node,chromium). node always runs'),
  variation: listFlag('Variations, as a,b or all'),
  repeat: numberFlag('Plain runs on each platform, to hunt rare faults'),
  seed: numberFlag("The variations' seed (default: 1)"),
  ...SESSION_FLAGS,
};

/** For a command that can play another game than the scene's own. */
export const SUBSTITUTE_FLAGS = {
  'scene-seed': numberFlag("Takes the place of the scene's own seed, and leaves the baseline out"),
  replay: textFlag(
    "A replay or a dump to play in the place of the scene's own. Leaves the baseline out",
  ),
};

export function substitutesOf(flags: ValuesOf<typeof SUBSTITUTE_FLAGS>): SubstituteOptions {
  return { sceneSeed: flags['scene-seed'], replay: flags.replay };
}

export function optionsOf(flags: ValuesOf<typeof RUN_FLAGS>): Options {
  const { config, platform, variation, repeat, timeout, jobs, seed } = flags;
  return { config, platforms: platform, variations: variation, repeat, timeout, jobs, seed };
}

export function switchFlag(describe: string, byDefault?: true): Flag<boolean> {
  return { type: 'boolean', describe, coerce: Boolean, default: byDefault };
}

export function textFlag(describe: string): Flag<string> {
  return valueFlag(describe, onlyOne);
}

/** A repeated flag adds to the list. */
export function listFlag(describe: string): Flag<string[]> {
  return valueFlag(describe, (texts) =>
    texts.flatMap((text) => {
      // PowerShell hands on an unquoted a,b as "a b".
      const names = text.split(/[,\s]/).filter(Boolean);
      // An unset shell variable must not shrink the check.
      if (names.length === 0) throw new Error('is empty. Give it names, as a,b');
      return names;
    }),
  );
}

/** yargs' own numbers take '' for 0, and lose the text that was no number. */
export function numberFlag(describe: string): Flag<number> {
  return valueFlag(describe, (texts) => {
    const text = onlyOne(texts);
    if (!/^-?\d*\.?\d+$/.test(text))
      throw new Error(`is ${JSON.stringify(text)}. Give it a number`);
    return Number(text);
  });
}

function valueFlag<Value>(describe: string, read: (texts: string[]) => Value): Flag<Value> {
  const coerce = (given: unknown): Value => {
    const values = [given].flat();
    if (values.every((value) => typeof value === 'string')) return read(values);
    throw new Error('has no form with --no-. Leave it out instead');
  };
  return { type: 'string', describe, coerce };
}

function onlyOne([text = '', ...others]: string[]): string {
  if (others.length > 0) throw new Error(`is given ${others.length + 1} times. Give it once`);
  return text;
}
