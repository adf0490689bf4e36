import type { SceneDefinition } from '../contract/definition.ts';
import { findOrphanBaselines, readBaselines } from '../project/baselines.ts';
import type { Options } from '../project/project.ts';
import type { Controls } from '../session/controls.ts';
import { definitionOf, prepareScenes } from '../session/prepare.ts';
import { Session } from '../session/session.ts';
import { openScenes } from './open.ts';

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
export async function list(options: Options & Controls = {}): Promise<SceneList> {
  const { project, all, files } = await openScenes(options);
  const baselines = await readBaselines(project, files);
  const prepared = await Session.with(project, options, (session) =>
    prepareScenes(session, files, { platforms: [] }),
  );
  const scenes = prepared.map((scene) => {
    const { name, file, build } = scene;
    const baseline = baselines.get(name);
    return {
      name,
      file,
      ...definitionOf(scene),
      bundleHash: build.bundleHash,
      baseline: baseline ? { reason: baseline.reason, platforms: baseline.platforms } : null,
    };
  });
  return { format: 1, scenes, orphanBaselines: findOrphanBaselines(project, all) };
}
