import { openProject } from '../../harness/project/project.ts';
import { findScenes } from '../../harness/project/scenes.ts';
import { createPreparer } from '../../harness/session/prepare.ts';
import { Session } from '../../harness/session/session.ts';

/** Builds scenes as one check does, and runs none. Their artifacts last until the test ends. */
export async function buildScenes(t, { root }, names, options = {}) {
  const project = await openProject({ cwd: root });
  const session = new Session(project);
  t.teardown(() => session.close());
  const prepare = createPreparer(session, { platforms: [], ...options });
  const scenes = findScenes(project).filter(({ name }) => names.includes(name));
  const prepared = await Promise.all(scenes.map((scene) => prepare(scene, async () => ({}))));
  return prepared.map(({ build }) => ({ ...build, artifact: build.artifacts.get('browser') }));
}
