// Finds the package that makes a difference, by putting today's in the place of the revision's.
import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { isFile, isInPackage, isInside, removeFolder } from '../../system/folders.ts';
import { realLocation } from '../../system/links.ts';
import { listSome } from '../../system/words.ts';
import type { ExperimentResult } from '../experiments/experiment.ts';
import type { Pair } from '../explanation.ts';
import type { Side } from '../lab.ts';
import { listInputs, movePath, type Subject } from './copy.ts';
import { repositoryOf, type Revision } from './git.ts';
import { MOST_BUILDS, narrow } from './narrow.ts';
import { listPackages, readManifest, type Package } from './packages.ts';
import type { Past } from './past.ts';
import type { Trial } from './trial.ts';

interface Swap {
  name: string;
  /** In the copy, and today's. */
  folders: Pair<string>;
  versions: Pair<string>;
}

/**
 * For a difference that the packages are known to make. `build` takes its packages from the
 * revision's copy, and gives the old result until they are swapped.
 */
export async function findPackage(
  subject: Subject,
  past: Past,
  build: () => Promise<Side>,
  trial: Trial,
): Promise<ExperimentResult> {
  const { lab, scene, revision } = subject;
  const { label, later } = revision;
  const newer = later ? `${later.label}'s` : "today's";
  lab.announce(`swapping the packages of ${label}`);
  const { withTodays } = past;
  const scenes = withTodays && !(withTodays instanceof Error) ? [scene, withTodays.scene] : [scene];
  const todays = scenes.flatMap(listPackages);
  const swaps = listSwaps(past, todays, scenes.flatMap(listInputs), revision.top);
  const tryWith = (applied: Swap[]): ReturnType<Trial> =>
    whileSwapped(past, applied, listAdditions(past, todays, revision), () => trial(build));

  const isComplete = swaps.length > 0 && (await tryWith(swaps)) === 'new';
  const suspects = isComplete ? await narrow(swaps, tryWith) : swaps;
  const [swap] = suspects;
  if (!isComplete || !swap || suspects.length > 1) {
    const listed = isComplete ? `: ${listSome(suspects.map(describe))}` : '';
    const why = isComplete
      ? `taken apart, they did not build, did not run or gave a third result, in at most ${MOST_BUILDS} builds`
      : `swapping those that the scene is known to use (${listSome(swaps.map(describe)) || 'none'}) does not bring the difference`;
    return {
      cause: {
        kind: 'dependency',
        summary: `the packages that have moved since ${label}${listed}`,
        evidence: `The same sources give one result with the packages of ${label}, and another with ${newer}.`,
      },
      notTested: [`which package: ${why}`],
    };
  }
  const { name, versions } = swap;
  return {
    cause: {
      kind: 'dependency',
      name,
      versions,
      summary: `the package ${describe(swap)}`,
      evidence: `${label} was built with its own lock file. Of two builds that differ only in this package, one gives its result, and the other ${newer}.`,
    },
    notTested:
      versions[0] === versions[1]
        ? [
            `whether an install script or an edit changed ${name}: ${label} was installed with scripts off`,
          ]
        : [],
  };
}

function describe({ name, versions: [was, is] }: Swap): string {
  return was === is ? `${name}, ${was} with other contents` : `${name}, from ${was} to ${is}`;
}

/** The revision's packages whose version, or a file that a build read, is not today's. */
function listSwaps(
  { side, copy }: Past,
  todays: Package[],
  todaysInputs: string[],
  top: string,
): Swap[] {
  const inputs = [...listInputs(side.scene), ...todaysInputs];
  const versionOf = (folder: string): string => readManifest(folder, 'version') ?? 'no version';
  const differs = (from: string, to: string): boolean =>
    [join(from, 'package.json'), ...inputs.filter((path) => isInside(path, from))].some((path) => {
      const other = movePath(path, from, to);
      return isFile(path) && !(isFile(other) && readFileSync(path).equals(readFileSync(other)));
    });
  return listPackages(side.scene)
    .filter(({ folder }) => isInside(folder, copy.top))
    .flatMap(({ name, folder }) => {
      // A package can be installed in several versions at once.
      const namesakes = todays.filter((other) => other.name === name).map((other) => other.folder);
      const now =
        namesakes.find((other) => other === movePath(folder, copy.top, top)) ??
        namesakes.find((other) => versionOf(other) === versionOf(folder)) ??
        namesakes[0];
      if (now === undefined || !(differs(folder, now) || differs(now, folder))) return [];
      return { name, folders: [folder, now], versions: [versionOf(folder), versionOf(now)] };
    });
}

/** Today's versions may import packages that the revision did not have. */
function listAdditions({ copy }: Past, todays: Package[], revision: Revision): Pair<string>[] {
  return todays.flatMap(({ name, folder }): Pair<string>[] => {
    const [owner = ''] = folder.split(/[\\/]node_modules[\\/]/);
    // A later commit's copy may link to the packages of the working tree.
    const top = isInside(owner, revision.top) ? revision.top : repositoryOf(revision);
    const place = join(movePath(owner, top, copy.top), 'node_modules', name);
    return !existsSync(place) && isInside(realLocation(place), copy.top) ? [[place, folder]] : [];
  });
}

/** An install is too large to copy, so it is changed in place and then put back as it was. */
async function whileSwapped<Result>(
  { copy }: Past,
  swaps: Swap[],
  additions: Pair<string>[],
  work: () => Promise<Result>,
): Promise<Result> {
  const undos: (() => void)[] = [];
  const move = (from: string, to: string): void => {
    if (!existsSync(from)) return;
    renameSync(from, to);
    undos.push(() => renameSync(to, from));
  };
  try {
    for (const [place, todays] of [...swaps.map(({ folders }) => folders), ...additions]) {
      const aside = join(mkdtempSync(join(copy.holder, 'aside-')), basename(place));
      move(place, aside);
      undos.push(() => removeFolder(place));
      // The packages that are nested in it stay the revision's.
      cpSync(todays, place, {
        recursive: true,
        filter: (path) => !isInPackage(relative(todays, path)),
      });
      move(join(aside, 'node_modules'), join(place, 'node_modules'));
    }
    return await work();
  } finally {
    for (const undo of undos.reverse()) undo();
  }
}
