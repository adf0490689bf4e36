// The platforms are the folders of platforms/, which the build turns into dist/platform-NAME.js. Nothing else lists them.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { UsageError } from '../contract/errors.ts';
import { withoutLabel, type CreatePlatform, type Platform } from '../contract/platform.ts';
import type { Project } from '../project/project.ts';
import { distFolder } from '../system/installation.ts';
import { unique } from '../system/lists.ts';
import { suggest } from '../system/spelling.ts';

/** The built-in platforms, and the ones that the config adds. */
export function platformNames(project: Project): string[] {
  return unique([...builtInNames(), ...Object.keys(project.platformSettings)]);
}

/** Loads only the code of the platform asked for. Rejects with a UsageError if there is none, or the config's entries are wrong. */
export async function loadPlatform(project: Project, name: string): Promise<Platform> {
  const builtIn = builtInNames();
  for (const [entry, { kind }] of Object.entries(project.platformSettings))
    checkEntry(entry, kind, builtIn);
  const known = platformNames(project);
  const base = withoutLabel(name);
  if (!known.includes(base))
    throw new UsageError(`Unknown platform ${JSON.stringify(name)}. ${suggest(name, known)}`);
  if (!/^(:[a-z\d][\w.-]*)?$/i.test(name.slice(base.length)))
    throw new UsageError(
      `The platform ${JSON.stringify(name)} has no sound label. Name a build as native.targets does, such as native:clang.`,
    );
  const { kind = base, ...settings } = project.platformSettings[base] ?? {};
  return { ...(await loadKind(kind))(base, settings, project.root), name };
}

/** Refuses a wrong platform before any work is done. */
export async function checkPlatforms(project: Project): Promise<void> {
  await Promise.all(project.platforms.map((name) => loadPlatform(project, name)));
}

/** With their default settings. */
export function loadBuiltInPlatforms(): Promise<Platform[]> {
  return Promise.all(builtInNames().map(async (name) => (await loadKind(name))(name, {}, '.')));
}

async function loadKind(kind: string): Promise<CreatePlatform> {
  return (
    (await import(pathToFileURL(join(distFolder, `platform-${kind}.js`)).href)) as {
      default: CreatePlatform;
    }
  ).default;
}

function builtInNames(): string[] {
  return readdirSync(distFolder).flatMap((file) => /^platform-(.+)\.js$/.exec(file)?.[1] ?? []);
}

function checkEntry(name: string, kind: string | undefined, builtIn: string[]): void {
  const refuse = (reason: string): never => {
    throw new UsageError(`The config's platformSettings has ${JSON.stringify(name)}, ${reason}`);
  };
  if (builtIn.includes(name)) {
    if ((kind ?? name) !== name)
      refuse('which is built in and cannot be of another kind. Give yours a new name.');
    return;
  }
  if (kind === undefined)
    return refuse(
      `which is not built in. ${suggest(name, builtIn)} A platform of your own needs a "kind".`,
    );
  if (!builtIn.includes(kind))
    refuse(`of the unknown kind ${JSON.stringify(kind)}. ${suggest(kind, builtIn)}`);
  if (!/^[a-z\d][\w.-]*$/i.test(name))
    refuse('and a name may hold only letters, digits, dots, dashes and underscores.');
  if (/android/i.test(name) && !kind.startsWith('android'))
    refuse(`of the kind ${kind}. Only a real device may be called Android: rename it.`);
}
