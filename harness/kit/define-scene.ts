import type { NativeScene, Scene } from '../contract/scene.ts';

/** Adds types to a scene, and nothing else. */
export function defineScene(scene: NativeScene): NativeScene;
export function defineScene<Params = unknown, Input = unknown, Saved = unknown>(
  scene: Scene<Params, Input, Saved>,
): Scene<Params, Input, Saved>;
export function defineScene(scene: unknown): unknown {
  return scene;
}
