// `explain --against`, for the working tree or for a commit.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { linkPackages } from '../../build/vite/link-packages.ts';
import { UsageError } from '../../contract/errors.ts';
import { DESKTOP } from '../../contract/platform.ts';
import { explainScene, type ExplainedScene } from '../../explain/explain-scene.ts';
import { Lab } from '../../explain/lab.ts';
import { moveProject, type PastSubject } from '../../explain/revision/copy.ts';
import type { Revision } from '../../explain/revision/git.ts';
import { buildPast } from '../../explain/revision/past.ts';
import type { Settings } from '../../judge/evidence.ts';
import type { ExitCode } from '../../judge/verdict.ts';
import { findScenes, selectScene } from '../../project/scenes.ts';
import { checkScene } from '../../session/check-one.ts';

export interface ExplainedChange {
  scene: ExplainedScene;
  settings: Settings;
  exitCode: ExitCode;
}

/** A copy of the commit `later` takes the place of the working tree. */
export async function explainCommit(
  lab: Lab,
  scene: PastSubject['scene'],
  earlier: Revision,
  later: Revision,
): Promise<ExplainedChange> {
  const { session, announce } = lab;
  const { copy } = await buildPast({ lab, scene, revision: later });
  linkPackages({ copy: copy.top, original: later.top });
  const project = moveProject(session.project, later.top, copy);
  // The copy lacks a folder that git does not hold.
  const servedFolders = project.servedFolders.map(({ urlPath, folder }) => ({
    urlPath,
    folder: existsSync(resolve(project.root, folder))
      ? folder
      : resolve(session.project.root, folder),
  }));
  return session.withInner({ ...project, servedFolders }, (inner) =>
    explainTree(new Lab(inner, announce), scene.name, { ...earlier, top: copy.top, later }),
  );
}

export async function explainTree(
  lab: Lab,
  name: string,
  earlier: Revision,
): Promise<ExplainedChange> {
  const { project } = lab.session;
  const file = selectScene(project, findScenes(project), name);
  const { report, sceneRuns, settings } = await checkScene(lab.session, file, {
    ...project,
    platforms: [DESKTOP],
    askedPlatforms: [],
    variations: [],
    repeat: undefined,
    runsOwnVariations: false,
  });
  try {
    return { ...(await explainScene(lab, sceneRuns, report, settings, earlier)), settings };
  } catch (error) {
    // A commit that changed the layout is still the answer.
    if (!(error instanceof UsageError && earlier.later)) throw error;
    const notes = [`explain could not compare the two: ${error.message}`];
    return { scene: { ...report, divergence: undefined, notes }, settings, exitCode: 3 };
  }
}
