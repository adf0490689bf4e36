import { availableParallelism } from 'node:os';
import { dirname, relative, resolve, sep } from 'node:path';
import * as z from 'zod/mini';
import type { BuilderName } from '../contract/artifact.ts';
import { UsageError } from '../contract/errors.ts';
import { DESKTOP } from '../contract/platform.ts';
import { VARIATION_NAMES, VARIATIONS_IN_ALL, type VariationName } from '../contract/scene.ts';
import { parseWith } from '../system/json-file.ts';
import { realLocation } from '../system/links.ts';
import { unique } from '../system/lists.ts';
import { suggest } from '../system/spelling.ts';
import { CONFIG_FILE_NAME, readConfig, runSettingsShape, type Config } from './config.ts';
import { readSubstitutes, type SubstituteOptions, type Substitutes } from './substitutes.ts';

/** The options that every command takes. Each overrides the config file's key of the same name. */
export interface Options {
  /** Where to look for the config file and the scenes. The default is the current folder. */
  cwd?: string;
  /** The config file. Its folder becomes the project's root. */
  config?: string;
  /** Scene names or files. The default is every scene. */
  scenes?: readonly string[];
  platforms?: readonly string[];
  /** Variation names, or `['all']`. */
  variations?: readonly string[];
  /** Plain runs on each platform, 2 or more. The default is two on the desktop and one elsewhere. */
  repeat?: number;
  /** Seconds that a run may go without progress. The default is 60, and 600 on an emulated CPU. */
  timeout?: number;
  /** The most runs at a time. The default is one for each core, and the last run may be one more. */
  jobs?: number;
  /** Seeds the variations. The default is 1. */
  seed?: number;
}

/** What the call and the config ask of a check. */
export interface Choices {
  /** The desktop comes first. */
  platforms: string[];
  /** The call's or the config's own list, without the desktop that `platforms` adds. Absent for the default. */
  askedPlatforms: readonly string[] | undefined;
  /** Asked for by name in this call, so that it is a failure if no scene can run on one. */
  namedPlatforms: readonly string[];
  variations: VariationName[];
  /** The call's or the config's own list, in which `all` is not spelt out. */
  askedVariations: readonly string[];
  /** The call's own list. */
  namedVariations: readonly string[];
  repeat: number | undefined;
  seed: number;
}

export interface ServedFolder {
  /** From the origin's root, with no slash at either end. */
  urlPath: string;
  /** From the project's root. */
  folder: string;
}

export interface Project extends Choices {
  cwd: string;
  root: string;
  /** As the caller gave it, for the commands that reports suggest. */
  configArgument: string | undefined;
  scenesFolder: string;
  baselinesFolder: string;
  reportsFolder: string;
  builder: BuilderName;
  servedFolders: ServedFolder[];
  platformSettings: Record<string, { kind?: string } & Record<string, unknown>>;
  /** What the config asks for, whatever the call says. */
  configuredPlatforms: string[];
  configuredVariations: VariationName[];
  timeoutMs: number;
  emulatedTimeoutMs: number;
  jobs: number;
  /** The call or the config has set `jobs`. */
  hasJobsLimit: boolean;
  substitutes?: Substitutes;
}

const optionsSchema = z.strictObject({
  cwd: z.optional(z.string()),
  config: z.optional(z.string().check(z.minLength(1))),
  scenes: z.optional(z.array(z.string())),
  ...runSettingsShape,
});

/** Joins the defaults, the config file and the options. */
export async function openProject(given: Options): Promise<Project> {
  const options = parseWith(optionsSchema, given, 'Wrong option');
  const cwd = resolve(options.cwd ?? '.');
  const configLabel = options.config ?? CONFIG_FILE_NAME;
  const configPath = resolve(cwd, configLabel);
  const config = await readConfig(configPath, configLabel, options.config !== undefined);
  const root = dirname(configPath);
  const configuredPlatforms = unique([DESKTOP, ...(config.platforms ?? ['chromium'])]);
  const configuredVariations = readVariations(config.variations ?? [], `${configLabel}: unknown`);
  const project: Project = {
    cwd,
    root,
    configArgument: options.config,
    scenesFolder: resolve(root, config.scenes ?? 'scenes'),
    baselinesFolder: resolve(root, config.baselines ?? 'baselines'),
    reportsFolder: resolve(root, config.reports ?? 'reports'),
    builder: config.builder ?? 'esbuild',
    servedFolders: readServedFolders(config.serve ?? [], configLabel),
    platformSettings: config.platformSettings ?? {},
    platforms: options.platforms ? unique([DESKTOP, ...options.platforms]) : configuredPlatforms,
    configuredPlatforms,
    askedPlatforms: options.platforms ?? config.platforms,
    namedPlatforms: options.platforms ?? [],
    variations: options.variations
      ? readVariations(options.variations, 'Unknown')
      : configuredVariations,
    configuredVariations,
    askedVariations: options.variations ?? config.variations ?? [],
    namedVariations: options.variations ?? [],
    repeat: options.repeat ?? config.repeat,
    timeoutMs: (options.timeout ?? config.timeout ?? 60) * 1000,
    emulatedTimeoutMs: (options.timeout ?? config.timeout ?? 600) * 1000,
    jobs: options.jobs ?? config.jobs ?? availableParallelism(),
    hasJobsLimit: (options.jobs ?? config.jobs) !== undefined,
    seed: options.seed ?? config.seed ?? 1,
  };
  if (realLocation(project.reportsFolder) === realLocation(project.baselinesFolder)) {
    throw new UsageError(
      `${configLabel}: reports and baselines are one folder, and only rebaseline may write among baselines. Part them.`,
    );
  }
  return project;
}

/** For the commands that can play another seed or replay than the scenes' own. */
export async function openProjectWithSubstitutes({
  sceneSeed,
  replay,
  ...options
}: Options & SubstituteOptions): Promise<Project> {
  const project = await openProject(options);
  return { ...project, substitutes: readSubstitutes(project.cwd, { sceneSeed, replay }) };
}

/** A path as messages and reports give it: from the project's root, with forward slashes. */
export function projectPath({ root }: Pick<Project, 'root'>, path: string): string {
  return relative(root, path).split(sep).join('/') || '.';
}

function readServedFolders(serve: NonNullable<Config['serve']>, label: string): ServedFolder[] {
  if (Array.isArray(serve)) return serve.map((folder) => ({ urlPath: '', folder }));
  return Object.entries(serve).map(([path, folder]) => {
    const names = path.split('/').filter(Boolean);
    if (!path.startsWith('/') || names.some((name) => /^\.\.?$|[\\?#%*:]/.test(name)))
      throw new UsageError(
        `${label}: serve has the key ${JSON.stringify(path)}, which is no plain URL path. Write one such as "/maps", with its folder as the value.`,
      );
    return { urlPath: names.join('/'), folder };
  });
}

function readVariations(names: readonly string[], errorStart: string): VariationName[] {
  const known = [...VARIATION_NAMES, 'all'];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UsageError(
      `${errorStart} variation ${JSON.stringify(unknown)}. ${suggest(unknown, known)}`,
    );
  const asked = names.includes('all') ? [...names, ...VARIATIONS_IN_ALL] : names;
  return VARIATION_NAMES.filter((name) => asked.includes(name));
}
