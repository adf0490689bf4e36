// The process in which Vite, the project's config and its plugins run.
import { writeFileSync } from 'node:fs';
import { sep } from 'node:path';
import { serialize } from 'node:v8';
import type * as Vite from 'vite';
import { messageOf } from '../../../system/errors.ts';
import type { Observations, ViteJob, ViteResult } from '../job.ts';
import { modulesPlugin } from './modules.ts';
import { observerPlugin } from './observer.ts';
import { settingsPlugin } from './settings.ts';

// Configs and plugins read the command line, to tell a build from a dev server.
const [argument = ''] = process.argv.splice(2, 1, 'build');
const job = JSON.parse(argument) as ViteJob;
const seen: Observations = { inputs: new Set(), hasLoadedConfig: false, hasRawCrlf: false };

const result: ViteResult = await build().catch((error: unknown) => ({
  failure: describe(error),
  hasLoadedConfig: seen.hasLoadedConfig,
}));
writeFileSync(job.resultFile, serialize(result));
// A plugin may have left a timer or a server behind.
process.exit(0);

async function build(): Promise<ViteResult> {
  const vite = (await import(job.viteUrl)) as typeof Vite;
  const isRolldown = 'rolldownVersion' in vite;
  const createPlugins = (): Vite.Plugin[] => [
    modulesPlugin(job, seen, isRolldown),
    observerPlugin(seen),
  ];
  const built = await vite.build({
    mode: 'production',
    logLevel: 'warn',
    build: { outDir: job.outDir },
    plugins: [...createPlugins(), settingsPlugin({ job, seen, isRolldown, createPlugins })],
  });
  // A plugin for old browsers puts its own output before the modern one.
  const last = [built].flat().at(-1);
  const files = new Map<string, Uint8Array>();
  for (const item of last && 'output' in last ? last.output : [])
    files.set(item.fileName, Buffer.from(item.type === 'chunk' ? item.code : item.source));
  return { ...seen, files };
}

function describe(error: unknown): string {
  const { id } = Object(error) as { id?: string };
  const message = messageOf(error);
  const text = id === undefined || message.includes(id) ? message : `${id}: ${message}`;
  return text.replaceAll(job.root + sep, '');
}
