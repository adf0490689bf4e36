import { UsageError } from '../contract/errors.ts';
import { Lab } from '../explain/lab.ts';
import { findRevision } from '../explain/revision/git.ts';
import { bisectScene } from '../hunt/bisect/bisect-scene.ts';
import { openProjectWithSubstitutes, type Options } from '../project/project.ts';
import { findScenes, selectScene } from '../project/scenes.ts';
import type { SubstituteOptions } from '../project/substitutes.ts';
import { createReport, type BisectReport } from '../report/report.ts';
import type { Controls } from '../session/controls.ts';
import { Session } from '../session/session.ts';

const FOR_OTHER_COMMANDS = ['scenes', 'platforms', 'variations', 'repeat', 'seed'] as const;

export interface BisectOptions
  extends Omit<Options, (typeof FOR_OTHER_COMMANDS)[number]>, SubstituteOptions, Controls {
  scene: string;
  /** A git revision that has the old result. */
  good: string;
  /** Where the search ends. The default is HEAD, and after it the working tree. */
  bad?: string;
}

/** Finds the first commit that changed a scene's result on the desktop. It writes no report files. */
export async function bisect({
  scene: name,
  good,
  bad,
  signal,
  onProgress,
  session: lender,
  ...options
}: BisectOptions): Promise<BisectReport> {
  const startedAt = new Date();
  if (typeof name !== 'string')
    throw new UsageError(
      'bisect needs a scene. Name one, as in `samesim bisect pile --good v1.0`.',
    );
  if (typeof good !== 'string')
    throw new UsageError(
      'bisect needs a revision that has the old result. Add --good with a commit, branch or tag.',
    );
  const unused = FOR_OTHER_COMMANDS.find((key) => (options as Options)[key] !== undefined);
  if (unused)
    throw new UsageError(
      `bisect compares plain runs of one scene on the desktop. Remove ${unused}.`,
    );
  const project = await openProjectWithSubstitutes(options);
  const file = selectScene(project, findScenes(project), name);
  const range = {
    good: await findRevision(project.root, good, '--good'),
    bad: await findRevision(project.root, bad ?? 'HEAD', '--bad'),
    endsInWorkingTree: bad === undefined,
  };

  return Session.with(project, { signal, session: lender }, async (session) => {
    const lab = new Lab(session, (event) =>
      onProgress?.({ scene: file.name, event, scenesDone: 0, sceneCount: 1 }),
    );
    const { scene, settings, exitCode } = await bisectScene(lab, file, range);
    return {
      ...createReport({
        command: 'bisect',
        startedAt,
        settings,
        scenes: [scene],
        orphanBaselines: [],
      }),
      scenes: [scene],
      exitCode,
    };
  });
}
