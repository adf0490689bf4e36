import type { BuilderName } from '../contract/artifact.ts';
import type { SceneDefinition } from '../contract/definition.ts';
import type { Builder } from './builder.ts';
import { esbuildBuilder } from './esbuild/builder.ts';

/** Builders that a key of the scene chooses. Each is loaded only when a scene needs it. */
const BY_SCENE_KEY: [key: keyof SceneDefinition, load: () => Promise<Builder>][] = [
  ['native', async () => (await import('./command/builder.ts')).commandBuilder],
];

/** Builders that the config chooses. */
const BY_NAME: Record<BuilderName, () => Promise<Builder>> = {
  esbuild: () => Promise.resolve(esbuildBuilder),
  vite: async () => (await import('./vite/builder.ts')).viteBuilder,
};

/** The builder of every scene's own file, and so of every JavaScript scene. */
export function bundlerNamed(name: BuilderName): Promise<Builder> {
  return BY_NAME[name]();
}

export async function builderFor(
  definition: SceneDefinition | undefined,
  bundler: Builder,
): Promise<Builder> {
  const [, load] = BY_SCENE_KEY.find(([key]) => definition?.[key] !== undefined) ?? [];
  return load ? load() : bundler;
}
