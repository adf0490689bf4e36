import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { addToBundle, buildBundle } from '../../harness/build/bundle.ts';
import { compile } from '../../harness/build/compile.ts';
import { packageFolder } from '../../harness/installation.ts';
import { openProject } from '../../harness/project/project.ts';
import { findScenes, selectScenes, type SceneFile } from '../../harness/project/scenes.ts';
import { withWorkspace, type Workspace } from '../../harness/run/workspace.ts';
import { serveBundles } from '../../platforms/shared/browser/server.ts';

export interface ServedScene extends Workspace {
  scene: SceneFile;
  url: string;
}

const PAGE_SCRIPT = 'scripts/play/page/main.ts';

/** Serves the play page on loopback until `use` ends, with the same bundle of the scene that a check would run. */
export async function withServedScene<Result>(name: string, use: (served: ServedScene) => Promise<Result>): Promise<Result> {
  const project = await openProject({ cwd: packageFolder });
  const scene = selectScenes(project, findScenes(project), [name])[0]!;
  return withWorkspace(project, {}, async (workspace) => {
    const script = await compile({ name: 'play', file: PAGE_SCRIPT, path: join(packageFolder, PAGE_SCRIPT) }, 'browser', project);
    let bundle = await buildBundle(scene, workspace.tempFolder, project);
    bundle = await addToBundle(bundle, 'play.js', script.code);
    bundle = await addToBundle(bundle, 'play.html', await readFile(new URL('page/index.html', import.meta.url)));
    const server = await serveBundles();
    try {
      return await use({ ...workspace, scene, url: new URL(`play.html?scene=${encodeURIComponent(scene.name)}`, server.pageUrl(bundle)).href });
    } finally {
      server.close();
    }
  });
}
