// Builds a revision as nearly as it was as can be done.
import type { RunResult } from '../../contract/run.ts';
import { isInside } from '../../system/folders.ts';
import { listSome } from '../../system/words.ts';
import type { Side } from '../lab.ts';
import { attempt, buildCopy, createCopy, type Copy, type Subject } from './copy.ts';
import { installPackages } from './install.ts';
import { findMovedNames, listPackages, namesOf } from './packages.ts';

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

export async function buildPast(subject: Subject): Promise<Past> {
  const { lab, scene, revision } = subject;
  lab.announce(`building ${revision.label}`);
  const copy = await createCopy(subject);
  const withTodays = await attempt(() => buildCopy(subject, copy));
  const names = await findMovedNames(revision);
  const scenes = withTodays instanceof Error ? [scene] : [scene, withTodays.scene];
  const moved = scenes.flatMap(listPackages).filter(({ name }) => names.has(name));

  let notInstalled: string | undefined;
  if (moved.length > 0 || (withTodays instanceof Error && quotesAny(withTodays.message, names))) {
    const own = await attempt(async () => {
      const ownCopy = await createCopy(subject);
      await installPackages(subject, ownCopy, moved);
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
    const why = `its own packages could not be used: ${own.message}`;
    if (withTodays instanceof Error) withTodays.message += `\nAnd ${why}`;
    notInstalled = onlyTodays(namesOf(moved), why);
  }
  if (withTodays instanceof Error) throw withTodays;
  return { side: withTodays, copy, whole: await lab.run(withTodays, {}), notInstalled };
}

/** A package that has since been removed shows only in the build's complaint about its import. */
function quotesAny(message: string, names: Set<string>): boolean {
  return [...message.matchAll(/["']((?:@[\w.-]+\/)?\w[\w.-]*)["'/]/g)].some(([, name = '']) =>
    names.has(name),
  );
}

function onlyTodays(names: string[], why: string): string {
  return `only today's ${listSome(names)} is installed, and ${why}`;
}
