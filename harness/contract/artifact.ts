import type { ProgramOptions, SceneDefinition } from './definition.ts';
import type { NativeBuildName } from './scene.ts';

/** What an artifact is built for. A JavaScript scene has `node` and `browser`, and a native scene those that it lists. */
export type Target = 'node' | 'browser' | NativeBuildName;

/** What a platform runs. It holds no seed and no inputs, so one serves many runs. */
export type Artifact = ModuleArtifact | ProgramArtifact;

/** An ES module with the files that it loads. A native scene's wasm32 build is one too. */
export interface ModuleArtifact {
  kind: 'module';
  scene: string;
  /** Over every byte of `files`. */
  hash: string;
  folder: string;
  entry: string;
  /** From `folder`, with forward slashes. */
  files: string[];
  /** Those of `files` that have a source map beside them, as `FILE.map`. */
  mappedFiles: string[];
  /** The scripts in served folders: by URL path, the path from the project's root. */
  servedScripts?: Record<string, string>;
}

/** Of a bundled worker's script, as every builder names it. */
export const WORKER_SCRIPT = /^scene-worker-/;

/** Of samesim's own code in a page. In a worker it has the URL of the worker's script, with a query. */
export const HOST_URL = /\/samesim-host\.js|\?samesim-worker/;

/** An executable that speaks the native protocol. */
export interface ProgramArtifact extends ProgramOptions {
  kind: 'program';
  scene: string;
  /** Over every byte that its build made. */
  hash: string;
  file: string;
  /** The scene's folder. */
  cwd: string;
  definition: SceneDefinition;
}

/** What the config's `builder` can name. */
export const BUILDER_NAMES = ['esbuild', 'vite'] as const;

export type BuilderName = (typeof BUILDER_NAMES)[number];
