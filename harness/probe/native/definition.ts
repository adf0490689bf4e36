import {
  type NativeDefinition,
  type ProgramOptions,
  type TargetDefinition,
} from '../../contract/definition.ts';
import { NATIVE_TARGET_NAMES, VARIATION_NAMES } from '../../contract/scene.ts';
import { suggest } from '../../system/spelling.ts';
import { show } from '../../system/words.ts';
import { DefinitionError } from '../errors.ts';
import { readStampPattern } from './stamp-pattern.ts';
import { labelSecondWebBuild } from './second-web-build.ts';

/**
 * `{env:NAME}` or a word in braces. Other braces, as in `${NAME}` or `{0}`, are the command's own.
 */
export const PLACEHOLDER = /(?<!\$)\{(env:\w+|lastStep|[a-z]+)\}/g;

/** What tells one build for a platform from another, as in `native:clang`. */
const BUILD_LABEL = /:[a-z\d][\w.-]*$/i;

const RUN_PLACEHOLDERS = ['lastStep', 'seed'];

const EXAMPLE = "['cc', '{flags}', '-I{include}', 'sim.c', '-o', '{out}/sim']";

/** Checks the `native` key of a scene, and the keys that it does not go with. */
export function readNative(scene: Record<string, unknown>): NativeDefinition {
  const { native, seed = 0, params, create } = scene;
  const scriptKey = ['desktop', 'time', 'ignore', 'inputs'].find((key) => scene[key] !== undefined);
  if (scriptKey)
    throw new DefinitionError(
      `${scriptKey} is for JavaScript scenes, and would do nothing to a program. Remove it.`,
    );
  if (create !== undefined)
    throw new DefinitionError(
      'it has both create and native. Keep one: a scene is JavaScript or a program.',
    );
  if (params !== undefined)
    throw new DefinitionError(
      "a program cannot be handed params. Put them among the arguments in each target's run.",
    );
  const seedText = typeof seed === 'number' && !Number.isSafeInteger(seed) ? '' : String(seed);
  if (!/^\d+$/.test(seedText) || BigInt(seedText) >= 2n ** 64n) {
    throw new DefinitionError(
      `seed is ${show(seed)}. For a native scene make it a whole number that fits a uint64.`,
    );
  }
  const { sources, targets, variations, stamps } = readObject('native', native, [
    'sources',
    'targets',
    'variations',
    'stamps',
  ]);
  const given = Object.entries(
    readObject('native.targets', targets, NATIVE_TARGET_NAMES, BUILD_LABEL),
  ).filter(([, target]) => target !== undefined);
  if (!given.some(([name]) => name === 'native')) {
    throw new DefinitionError(
      'native.targets has no "native". Add it: it is the desktop, which always runs.',
    );
  }
  const checked = given.map(
    ([name, target]) => [name, readTarget(`native.targets.${name}`, target)] as const,
  );
  return {
    sources: readSources(
      sources,
      checked.some(([, { build }]) => build.length > 0),
    ),
    seed: seedText,
    targets: labelSecondWebBuild(Object.fromEntries(checked)),
    variations: variations === undefined ? undefined : readVariations(variations),
    stamps: stamps === undefined ? undefined : readStampPattern(stamps),
  };
}

function readSources(sources: unknown, isBuilt: boolean): string[] {
  const isEmpty = sources === undefined || (Array.isArray(sources) && sources.length === 0);
  if (isEmpty && !isBuilt) return [];
  if (isWords(sources) && !sources.includes('')) return sources;
  throw new DefinitionError(
    `native.sources is ${show(sources)}. List the files and folders that the build reads, such as ['../src'].`,
  );
}

function readTarget(key: string, target: unknown): TargetDefinition {
  const { build, run, env } = readObject(key, target, ['build', 'run', 'env']);
  if (build === undefined)
    return { build: [], run: readExistingRun(key, run), env: readEnv(`${key}.env`, env) };
  const commands: unknown = isWords(build) ? [build] : build;
  if (!Array.isArray(commands) || commands.length === 0 || !commands.every(isWords)) {
    throw new DefinitionError(
      `${key}.build is ${show(build)}. No shell runs it, so make it a list of words, or a list of such lists: ${EXAMPLE}`,
    );
  }
  if (!isWords(run) || !/^\{out\}[\\/]./.test(run[0]) || run[0].split(/[\\/]/).includes('..')) {
    throw new DefinitionError(
      `${key}.run ${isWords(run) ? `starts with ${show(run[0])}` : `is ${show(run)}`}. Make it a list of words such as ['{out}/sim']: ` +
        'the program must be in {out}, which is empty before each build, so that an old one is never run.',
    );
  }
  checkPlaceholders(`${key}.build`, commands.flat(), [
    'out',
    'work',
    'include',
    'flags',
    'env:NAME',
  ]);
  checkPlaceholders(
    `${key}.run`,
    [run[0].slice('{out}'.length), ...run.slice(1)],
    RUN_PLACEHOLDERS,
  );
  return { build: commands, run, env: readEnv(`${key}.env`, env) };
}

function readExistingRun(key: string, run: unknown): TargetDefinition['run'] {
  if (!isWords(run))
    throw new DefinitionError(
      `${key}.run is ${show(run)}. No shell runs it, so make it a list of words, such as ['../build/game', '--headless'].`,
    );
  if (run[0].includes('{out}'))
    throw new DefinitionError(
      `${key}.run starts with ${show(run[0])}, and there is no build to fill {out}. Add ${key}.build, such as ${EXAMPLE}, or name a program that exists.`,
    );
  checkPlaceholders(`${key}.run`, run.slice(0, 1), ['env:NAME']);
  checkPlaceholders(`${key}.run`, run.slice(1), [...RUN_PLACEHOLDERS, 'env:NAME']);
  return run;
}

function readVariations(variations: unknown): Record<string, ProgramOptions> {
  const entries = Object.entries(readObject('native.variations', variations, VARIATION_NAMES)).map(
    ([name, variation]) => {
      const key = `native.variations.${name}`;
      const { args = [], env } = readObject(key, variation, ['args', 'env']);
      if (!Array.isArray(args) || (args.length > 0 && !isWords(args)))
        throw new DefinitionError(
          `${key}.args is ${show(args)}. Make it a list of words, such as ['--capture'].`,
        );
      checkPlaceholders(`${key}.args`, args as string[], RUN_PLACEHOLDERS);
      const variables = readEnv(`${key}.env`, env);
      if (args.length + Object.keys(variables).length === 0)
        throw new DefinitionError(
          `${key} changes nothing, so it could never fail. Give it args or env.`,
        );
      return [name, { args: args as string[], env: variables }] as const;
    },
  );
  return Object.fromEntries(entries);
}

function readEnv(key: string, env: unknown = {}): Record<string, string> {
  const variables = readObject(key, env);
  for (const [name, value] of Object.entries(variables)) {
    if (!/^[^=\0]+$/.test(name) || typeof value !== 'string' || value.includes('\0'))
      throw new DefinitionError(
        `${key} has ${show(name)} with ${show(value)}. Give each variable a plain name and text, such as { GAME_FPS: '30' }.`,
      );
    checkPlaceholders(key, [value], RUN_PLACEHOLDERS);
  }
  return variables as Record<string, string>;
}

function checkPlaceholders(key: string, words: readonly string[], known: readonly string[]): void {
  for (const [placeholder, name = ''] of words.flatMap((word) => [...word.matchAll(PLACEHOLDER)])) {
    if (known.includes(name.replace(/^env:.*/, 'env:NAME'))) continue;
    throw new DefinitionError(
      `${key} has the unknown placeholder ${placeholder}. ${suggest(name, known)}`,
    );
  }
}

/** Without `known`, any keys will do. Each may end in `suffix`. */
function readObject(
  key: string,
  value: unknown,
  known?: readonly string[],
  suffix: RegExp | '' = '',
): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new DefinitionError(
      `${key} is ${show(value)}. Make it an object.${known ? ` Its keys are ${known.join(', ')}.` : ''}`,
    );
  }
  const unknownKey = Object.keys(value).find((name) => !known?.includes(name.replace(suffix, '')));
  if (known && unknownKey !== undefined)
    throw new DefinitionError(
      `${key} has the unknown key ${show(unknownKey)}. ${suggest(unknownKey, known)}`,
    );
  return value as Record<string, unknown>;
}

function isWords(value: unknown): value is [string, ...string[]] {
  return (
    Array.isArray(value) &&
    value.length > 0 &&
    value[0] !== '' &&
    Array.from(value).every((word) => typeof word === 'string' && !word.includes('\0'))
  );
}
