// Builds a revision as nearly as it was as can be done.
import { BuildError } from '../../contract/errors.ts';
import type { RunResult } from '../../contract/run.ts';
import { compareWithBaseline } from '../../judge/baseline.ts';
import type { Baseline } from '../../project/baseline-format.ts';
import { isInside } from '../../system/folders.ts';
import { createOnce } from '../../system/once.ts';
import { listSome } from '../../system/words.ts';
import { ExperimentFailure, type Side } from '../lab.ts';
import { attempt, buildCopy, createCopy, type Copy, type PastSubject } from './copy.ts';
import { describeShallowEnd, type Revision } from './git.ts';
import { installPackages } from './install.ts';
import { findMoves, listPackages, namesOf } from './packages.ts';

export interface Past {
  side: Side;
  copy: Copy;
  /** Its run to the last stamp. */
  whole: RunResult;
  /** Present if `side` has the revision's own packages: the same sources with today's. */
  withTodays?: Side | Error;
  /** Which packages have moved and are today's all the same, and why. */
  notInstalled?: string;
}

/** Scenes that are given one `once` share a revision's copies, and must not change them. */
export async function buildPast(subject: PastSubject, once = createOnce()): Promise<Past> {
  const { lab, scene, revision } = subject;
  lab.announce(`building ${revision.label}`);
  const copy = await once(`copy ${revision.commit}`, () => createCopy(subject));
  const withTodays = await attempt(() => buildCopy(subject, copy));
  const { names, hasNewManifests } = await once(`moved ${revision.commit}`, () =>
    findMoves(revision),
  );
  const scenes = [
    ...('build' in scene ? [scene] : []),
    ...(withTodays instanceof Error ? [] : [withTodays.scene]),
  ];
  const moved = scenes.flatMap(listPackages).filter(({ name }) => names.has(name));
  // A scene that does not build or load cannot say which packages it needs.
  const isBroken = withTodays instanceof BuildError || withTodays instanceof ExperimentFailure;

  let notInstalled: string | undefined;
  if (moved.length > 0 || (isBroken && hasNewManifests)) {
    const own = await attempt(async () => {
      const ownCopy = await once(
        `install ${revision.commit} ${namesOf(moved).join()}`,
        async () => {
          const made = await createCopy(subject);
          await installPackages(subject, made, moved);
          return made;
        },
      );
      const side = await buildCopy(subject, ownCopy);
      return { side, copy: ownCopy, whole: await lab.run(side, {}) };
    });
    if (!(own instanceof Error)) {
      const missed = listPackages(own.side.scene).filter(
        ({ name, folder }) => names.has(name) && !isInside(folder, own.copy.top),
      );
      if (missed.length > 0)
        notInstalled = onlyTodays(namesOf(missed), 'its lock file does not give another');
      return { ...own, withTodays, notInstalled };
    }
    const why = `its own packages could not be used${revision.isOffline ? ' with no download' : ''}: ${own.message}`;
    if (withTodays instanceof Error) withTodays.message += `\nAnd ${why}`;
    notInstalled = onlyTodays(namesOf(moved), why);
  }
  if (withTodays instanceof Error) throw withTodays;
  return { side: withTodays, copy, whole: await lab.run(withTodays, {}), notInstalled };
}

/** Rejects if the revision cannot stand in for the baseline. */
export async function checkGivesBaseline(
  revision: Revision,
  { side, whole, notInstalled }: Past,
  baseline: Baseline,
): Promise<void> {
  if (!compareWithBaseline(baseline, side.scene.definition.layout, whole.stamps)) return;
  const shallowEnd = await describeShallowEnd(revision);
  throw new ExperimentFailure(
    shallowEnd === undefined
      ? `${revision.label}: built today, it does not give the baseline's result either${notInstalled === undefined ? '' : `: ${notInstalled}`}`
      : `${revision.label} does not give the baseline's result, and may not be the commit that stored it. ${shallowEnd}`,
  );
}

function onlyTodays(names: string[], why: string): string {
  return `only today's ${listSome(names)} is installed, and ${why}`;
}
