import type { SceneDefinition } from '../contract/definition.ts';
import { findOrphanBaselines, readBaselines } from '../project/baselines.ts';
import { openProject, type Options } from '../project/project.ts';
import { findScenes, selectScenes } from '../project/scenes.ts';
import { withoutControls, type Controls } from '../session/controls.ts';
import { definitionOf, prepareScenes } from '../session/prepare.ts';
import { Session } from '../session/session.ts';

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
  const project = await openProject(withoutControls(options));
  const all = findScenes(project);
  const files = selectScenes(project, all, options.scenes);
  const baselines = await readBaselines(project, files);
  const prepared = await Session.with(project, options, (session) =>
    prepareScenes(session, files, { platforms: [] }),
  );
  const scenes = prepared.map((scene) => {
    const {
      name,
      file,
      build: { bundleHash },
    } = scene;
    const baseline = baselines.get(name);
    return {
      name,
      file,
      ...definitionOf(scene),
      bundleHash,
      baseline: baseline ? { reason: baseline.reason, platforms: baseline.platforms } : null,
    };
  });
  return { format: 1, scenes, orphanBaselines: findOrphanBaselines(project, all) };
}
