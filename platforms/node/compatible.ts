// Bun and Deno have enough of Node's modules to run its host and its artifacts.
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { PlatformError } from '../../harness/contract/errors.ts';
import type { Capability, CreatePlatform } from '../../harness/contract/platform.ts';
import { cleanEnvironment, localeVariables } from '../../harness/system/environment.ts';
import { findExecutable } from '../../harness/system/find-executable.ts';
import { cacheFolder } from '../shared/cache-folder.ts';
import { parseSettings } from '../shared/settings.ts';
import { localConnection, NODE_TARGETS, type Launch } from './connection.ts';
import { identifyRuntime, type RuntimeTitle } from './identify.ts';

export interface CompatibleRuntime {
  title: RuntimeTitle;
  capabilities: readonly Capability[];
  /** For every process of it. */
  env: Record<string, string>;
  launch: Launch;
}

export function compatiblePlatform(runtime: CompatibleRuntime): CreatePlatform {
  const { title, capabilities } = runtime;
  const launch: Launch = (request) => {
    const { flags, env } = runtime.launch(request);
    return { flags, env: { ...runtime.env, ...env } };
  };
  const program = title.toLowerCase();
  const remedy = `Install it with \`npm install --save-dev ${program}\`.`;
  return (name, settings, projectRoot) => {
    const { path } = parseSettings(name, { path: z.optional(z.string()) }, settings);
    return {
      name,
      targets: NODE_TARGETS,
      capabilities,
      async open({ signal, tempFolder }) {
        // An entry of the config names its own program, which the variable must not replace.
        const variable = name === program ? `SAMESIM_${title.toUpperCase()}` : undefined;
        const file = findExecutable({
          title,
          configured: path,
          projectRoot,
          variable,
          candidates: usualPlaces(program, projectRoot),
          remedy,
        });
        const env = cleanEnvironment({ ...localeVariables(), ...runtime.env });
        const found = await identifyRuntime(
          name,
          { command: [file], cwd: tempFolder, env, title, remedy },
          signal,
        );
        if (found.title !== title)
          throw new PlatformError(
            `${file} is ${found.identity.runtime}, and not ${title}`,
            `Point ${variable && process.env[variable] ? variable : `platformSettings.${name}.path`} at ${title}.`,
          );
        return localConnection([file], found.identity, launch);
      },
    };
  };
}

/** The project's own comes first. The last is where scripts/setup puts it. */
export function usualPlaces(program: string, projectRoot: string): string[] {
  return [
    join(projectRoot, 'node_modules', '.bin', program),
    program,
    join(homedir(), `.${program}`, 'bin', program),
    join(cacheFolder(), program, 'node_modules', '.bin', program),
  ];
}
