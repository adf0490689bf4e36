import { UsageError } from '../contract/errors.ts';
import { Lab } from '../explain/lab.ts';
import { findRevision } from '../explain/revision/git.ts';
import { bisectScene } from '../hunt/bisect/bisect-scene.ts';
import type { Options } from '../project/project.ts';
import type { SubstituteOptions } from '../project/substitutes.ts';
import { createReport, type BisectReport } from '../report/report.ts';
import type { Controls } from '../session/controls.ts';
import { Session } from '../session/session.ts';
import { announcerFor, openScene } from './open.ts';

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
export async function bisect({ good, bad, ...options }: BisectOptions): Promise<BisectReport> {
  const startedAt = new Date();
  if (typeof good !== 'string')
    throw new UsageError(
      'bisect needs a revision that has the old result. Add --good with a commit, branch or tag.',
    );
  const unused = FOR_OTHER_COMMANDS.find((key) => (options as Options)[key] !== undefined);
  if (unused)
    throw new UsageError(
      `bisect compares plain runs of one scene on the desktop. Remove ${unused}.`,
    );
  const { project, file } = await openScene('bisect', options);
  const range = {
    good: await findRevision(project.root, good, '--good'),
    bad: await findRevision(project.root, bad ?? 'HEAD', '--bad'),
    endsInWorkingTree: bad === undefined,
  };

  const { scene, settings, exitCode } = await Session.with(project, options, (session) =>
    bisectScene(new Lab(session, announcerFor(file, options)), file, range),
  );
  const scenes: BisectReport['scenes'] = [scene];
  const report = createReport({
    command: 'bisect',
    startedAt,
    settings,
    scenes,
    orphanBaselines: [],
  });
  return { ...report, scenes, exitCode };
}
