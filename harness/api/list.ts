import { UsageError } from '../errors.ts';
import type { SceneDefinition } from '../probe/protocol.ts';
import { findOrphanBaselines } from '../project/baselines.ts';
import { openProject, type Options } from '../project/project.ts';
import { findScenes, selectScenes } from '../project/scenes.ts';
import { bundleHashOf, prepareScenes } from '../run/prepare.ts';
import { withWorkspace, type Controls } from '../run/workspace.ts';
import { readBaselines } from './check.ts';

export interface SceneList {
  format: 1;
  scenes: ListedScene[];
  orphanBaselines: string[];
}

export interface ListedScene extends SceneDefinition {
  name: string;
  file: string;
  bundleHash: string;
  baseline: { reason: string; platforms: string[] } | null;
}

/** Builds and loads each scene, and runs none. It compiles no native program. */
export async function list({ signal, onProgress, ...options }: Options & Controls = {}): Promise<SceneList> {
  const project = await openProject(options);
  const all = findScenes(project);
  const files = selectScenes(project, all, options.scenes);
  const baselines = await readBaselines(project, files);
  const prepared = await withWorkspace(project, { signal, onProgress }, (workspace) => prepareScenes(workspace, files, { platforms: [] }));
  const scenes = prepared.map((scene) => {
    const { name, file, definition, loading } = scene;
    if (!definition) throw new UsageError(`${file} does not load: ${loading.failure?.message}`);
    const baseline = baselines.get(name);
    return { name, file, ...definition, bundleHash: bundleHashOf(scene), baseline: baseline ? { reason: baseline.reason, platforms: baseline.platforms } : null };
  });
  return { format: 1, scenes, orphanBaselines: findOrphanBaselines(project, all) };
}
