import type { SceneDefinition } from '../contract/definition.ts';
import type { Builder } from './builder.ts';
import { esbuildBuilder } from './esbuild/builder.ts';

/** Builders that a key of the scene chooses. Each is loaded only when a scene needs it. */
const BY_SCENE_KEY: [key: keyof SceneDefinition, load: () => Promise<Builder>][] = [
  ['native', async () => (await import('./command/builder.ts')).commandBuilder],
];

/** The builder of every scene's own file, and so of every JavaScript scene. */
export const bundler: Builder = esbuildBuilder;

export async function builderFor(definition: SceneDefinition | undefined): Promise<Builder> {
  const [, load] = BY_SCENE_KEY.find(([key]) => definition?.[key] !== undefined) ?? [];
  return load ? load() : bundler;
}
