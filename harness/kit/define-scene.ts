import type { Scene } from '../probe/scene.ts';

/** Adds types to a scene, and nothing else. */
export function defineScene<Params = unknown, Input = unknown, Saved = unknown>(
  scene: Scene<Params, Input, Saved>,
): Scene<Params, Input, Saved> {
  return scene;
}
