import { UsageError } from '../contract/errors.ts';
import { openProjectWithSubstitutes, projectPath, type Project } from '../project/project.ts';
import { findScenes, selectScenes } from '../project/scenes.ts';
import { discardEarlierReports } from '../report/discard.ts';
import type { Round } from '../report/report.ts';
import { withReportsFolder } from '../report/write.ts';
import { checkPlatforms } from '../session/platforms.ts';
import { Session } from '../session/session.ts';
import { sanity, verify, type VerifyOptions } from './verify.ts';
import type { RoundsCall } from '../watch/rounds.ts';

export interface WatchOptions extends Omit<VerifyOptions, 'shard'> {
  /** The default is `sanity`, which takes neither `baseline` nor `reports`. */
  command?: 'sanity' | 'verify';
  /** Called after the first check, and after each that edits led to. */
  onRound: (round: Round) => void;
}

/**
 * Checks the scenes, and again those that each edit reaches, until `signal` stops it. Only a call
 * that is wrong from the start is a UsageError. Later faults come as rounds.
 */
export async function watch({
  command = 'sanity',
  onRound,
  signal,
  onProgress,
  ...options
}: WatchOptions): Promise<never> {
  if (!['sanity', 'verify'].includes(command) || typeof onRound !== 'function')
    throw new UsageError('watch needs the function onRound, and as its command sanity or verify.');
  if (command === 'sanity' && (options.baseline ?? options.reports) !== undefined)
    throw new UsageError("sanity takes neither baseline nor reports. Add command: 'verify'.");
  const { baseline = true, reports, ...common } = options;
  const open = async (): Promise<Project> =>
    withReportsFolder(await openProjectWithSubstitutes(common), reports);
  await discardEarlierReports(options);
  let project = await open();
  selectScenes(project, findScenes(project), options.scenes);
  if (command === 'verify' || options.platforms) await checkPlatforms(project);

  const [{ Rounds }, { findProjectPlaces }] = await Promise.all([
    import('../watch/rounds.ts'),
    import('../watch/project-places.ts'),
  ]);
  const call: RoundsCall = {
    check: (controls) => ({ sanity, verify })[command]({ ...options, ...controls, onProgress }),
    usesBaselines: command === 'verify' && baseline && !project.substitutes,
    onRound,
  };
  for (let changed: string[] = []; ;) {
    const places = await findProjectPlaces(project);
    // It runs nothing itself, and keeps the platforms open for the checks.
    await Session.with(project, { signal }, (session) =>
      new Rounds(session, places, call).run(changed),
    );
    changed = [projectPath(places, places.config)];
    // The next check reports a config that cannot be read.
    project = await open().catch(() => project);
  }
}
