import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from '../../harness/build/esbuild/compile.ts';
import { openProject } from '../../harness/project/project.ts';
import { findScenes, selectScene, type SceneFile } from '../../harness/project/scenes.ts';
import { createPreparer } from '../../harness/session/prepare.ts';
import { Session } from '../../harness/session/session.ts';
import { packageFolder } from '../../harness/system/installation.ts';
import { serveArtifacts } from '../../platforms/shared/browser/server.ts';
import { moduleOf } from '../module-of.ts';

export interface ServedScene {
  session: Session;
  scene: SceneFile;
  url: string;
}

const PAGE_SCRIPT = 'scripts/play/page/main.ts';

/**
 * Serves the play page on loopback until `use` ends, with the same artifact of the scene that a
 * check would run.
 */
export async function withServedScene<Result>(
  name: string,
  use: (served: ServedScene) => Promise<Result>,
): Promise<Result> {
  const project = await openProject({ cwd: packageFolder });
  const scene = selectScene(project, findScenes(project), name);
  return Session.with(project, {}, async (session) => {
    const artifact = moduleOf(await createPreparer(session, { platforms: [] })(scene), 'browser');
    const script = { name: 'play', file: PAGE_SCRIPT, path: join(packageFolder, PAGE_SCRIPT) };
    const { scripts } = await compile({ scene: script, root: project.root }, 'browser');
    writeFileSync(join(artifact.folder, 'play.js'), scripts.get(artifact.entry)?.code ?? '');
    writeFileSync(
      join(artifact.folder, 'play.html'),
      readFileSync(new URL('page/index.html', import.meta.url)),
    );
    const server = await serveArtifacts();
    const pageUrl = server.directPageUrl({
      ...artifact,
      files: [...artifact.files, 'play.js', 'play.html'],
    });
    try {
      return await use({
        session,
        scene,
        url: new URL(`play.html?scene=${encodeURIComponent(scene.name)}`, pageUrl).href,
      });
    } finally {
      server.close();
    }
  });
}
