import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { UsageError } from '../harness/errors.ts';
import { distFolder } from '../harness/installation.ts';
import type { Project } from '../harness/project/project.ts';
import { suggest } from '../harness/spelling.ts';
import type { CreatePlatform, Platform } from './platform.ts';

/** The built-in platforms, and the ones that the config adds. */
export function platformNames(project: Project): string[] {
  return [...new Set([...builtInNames(), ...Object.keys(project.platformSettings)])];
}

/** Loads only the code of the platforms asked for. */
export async function loadPlatforms(project: Project, names: readonly string[]): Promise<Platform[]> {
  const builtIn = builtInNames();
  for (const [name, { kind }] of Object.entries(project.platformSettings)) checkEntry(name, kind, builtIn);
  const known = platformNames(project);
  return Promise.all(names.map(async (name) => {
    if (!known.includes(name)) throw new UsageError(`Unknown platform ${JSON.stringify(name)}. ${suggest(name, known)}`);
    const { kind = name, ...settings } = project.platformSettings[name] ?? {};
    const module = await import(pathToFileURL(join(distFolder, `platform-${kind}.js`)).href) as { default: CreatePlatform };
    return module.default(name, settings, project.root);
  }));
}

function builtInNames(): string[] {
  return readdirSync(distFolder).flatMap((file) => /^platform-(.+)\.js$/.exec(file)?.[1] ?? []);
}

function checkEntry(name: string, kind: string | undefined, builtIn: string[]): void {
  const refuse = (reason: string): never => {
    throw new UsageError(`The config's platformSettings has ${JSON.stringify(name)}, ${reason}`);
  };
  if (builtIn.includes(name)) {
    if ((kind ?? name) !== name) refuse('which is built in and cannot be of another kind. Give yours a new name.');
    return;
  }
  if (kind === undefined) return refuse(`which is not built in. ${suggest(name, builtIn)} A platform of your own needs a "kind".`);
  if (!builtIn.includes(kind)) refuse(`of the unknown kind ${JSON.stringify(kind)}. ${suggest(kind, builtIn)}`);
  if (!/^[a-z\d][\w.-]*$/i.test(name)) refuse('and a name may hold only letters, digits, dots, dashes and underscores.');
  if (/android/i.test(name) && !kind.startsWith('android')) refuse(`of the kind ${kind}. Only a real device may be called Android: rename it.`);
}
