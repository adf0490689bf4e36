import type { Settings } from '../judge/evidence.ts';
import type { SceneReport } from '../judge/verdict.ts';
import type { SceneFile } from '../project/scenes.ts';
import { checkScenes, type Check } from './check.ts';
import type { SceneRuns } from './scene-runs.ts';
import type { Session } from './session.ts';

/** Checks one scene, for a command that goes on from its runs. Rejects if it cannot be used. */
export async function checkScene(
  session: Session,
  file: SceneFile,
  check: Omit<Check, 'isEveryScene'>,
): Promise<{ report: SceneReport; sceneRuns: SceneRuns; settings: Settings }> {
  const checked = await checkScenes(session, [file], { ...check, isEveryScene: false });
  const [report] = checked.reports;
  const [sceneRuns] = checked.scenes;
  if (!report || !sceneRuns) throw new Error(`${file.name} was not checked`);
  return { report, sceneRuns, settings: checked.settings };
}
