import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** This file is two folders below the package's root as source, and one below it in dist/. */
export const packageFolder = fileURLToPath(
  new URL(import.meta.url.endsWith('.ts') ? '../..' : '..', import.meta.url),
);

export const distFolder = join(packageFolder, 'dist');

export const version = (
  JSON.parse(readFileSync(join(packageFolder, 'package.json'), 'utf8')) as { version: string }
).version;

/** The built `platforms/NAME/host.ts`, with the probe in it. */
export function hostScript(name: string): string {
  return join(distFolder, `host-${name}.js`);
}
