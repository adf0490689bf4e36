// The edits that lead from a revision's sources to the working tree's, and a copy to try them in.
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { projectPath } from '../../project/project.ts';
import { messageOf } from '../../system/errors.ts';
import { ancestors, isFile, isInPackage, isInside } from '../../system/folders.ts';
import { realLocation } from '../../system/links.ts';
import { unique } from '../../system/lists.ts';
import { ExperimentFailure, type Side } from '../lab.ts';
import { buildCopy, createCopy, listBorrowed, listInputs, movePath, type Subject } from './copy.ts';
import { splitIntoPieces, splitLines, type Edit, type Piece } from './hunks.ts';
import type { Past } from './past.ts';

/** Builders read these without listing them. */
const SETTINGS = ['package.json', 'tsconfig.json', 'jsconfig.json'];

export interface Patch {
  /** New files come first and deletions last, so that most beginnings of the list can be built. */
  edits: Edit[];
  /** Builds the revision with some of the edits. */
  build(applied: readonly Edit[]): Promise<Side>;
}

interface ChangedFile {
  /** In the working tree. */
  path: string;
  mode: number;
  pieces: Piece[];
  creation?: Edit;
  deletion?: Edit;
}

/** Its builds take their packages from the tree at `packagesTop`. */
export async function createPatch(
  subject: Subject,
  past: Past,
  packagesTop: string,
): Promise<Patch> {
  const files = readChangedFiles(subject, past);
  const copy = await createCopy(subject);
  // A renamed file's hunks show nothing until what imports it has its new name.
  const ordered = [
    ...files.filter(({ creation }) => !creation),
    ...files.filter(({ creation }) => creation),
  ];
  return {
    edits: unique([
      ...files.flatMap(({ creation }) => creation ?? []),
      ...ordered.flatMap(({ pieces }) => pieces.flatMap(({ edit }) => edit ?? [])),
      ...files.flatMap(({ deletion }) => deletion ?? []),
    ]),
    async build(applied) {
      const edits = new Set(applied);
      for (const file of files) {
        const path = movePath(file.path, subject.revision.top, copy.top);
        if (!isInside(realLocation(dirname(path)), copy.top))
          throw new ExperimentFailure(`a link leads ${file.path} out of the copy`);
        write(path, file, edits);
      }
      return buildCopy(subject, copy, packagesTop);
    },
  };
}

function write(
  path: string,
  { mode, pieces, creation, deletion }: ChangedFile,
  edits: Set<Edit>,
): void {
  const text = pieces.map(({ before, after, edit }) => (edit && edits.has(edit) ? after : before));
  try {
    rmSync(path, { force: true, recursive: true });
    if ((creation && !edits.has(creation)) || (deletion && edits.has(deletion))) return;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text.join(''), { encoding: 'latin1', mode });
  } catch (error) {
    // A file of the revision can stand where the working tree has a folder.
    throw new ExperimentFailure(messageOf(error));
  }
}

/** It compares the files themselves, since git's diff leaves out those that are not yet added. */
function readChangedFiles(
  { lab, scene, revision: { top } }: Subject,
  { side, copy }: Past,
): ChangedFile[] {
  const root = realLocation(lab.session.project.root);
  const borrowed = new Set(listBorrowed(side.scene, copy));
  const inputs = [
    ...listInputs(scene).filter((path) => !borrowed.has(path)),
    ...listInputs(side.scene)
      .filter((path) => isInside(path, copy.top))
      .map((path) => movePath(path, copy.top, top)),
  ].filter((path) => !isInPackage(path));
  const settings = unique(inputs.flatMap((path) => ancestors(dirname(path)))).flatMap((folder) =>
    SETTINGS.map((name) => join(folder, name)),
  );
  const read = (path: string): string | undefined =>
    isFile(path) ? readFileSync(path, 'latin1') : undefined;
  const versions = unique([...settings.sort(), ...inputs.sort()])
    .filter((path) => isInside(path, top))
    .flatMap((path) => {
      const older = movePath(path, top, copy.top);
      const [before, after] = [read(older), read(path)];
      if (before === after) return [];
      return { path, before, after, mode: statSync(after === undefined ? older : path).mode };
    });
  const deleted = versions.flatMap(({ before, after }) =>
    after === undefined ? (before ?? []) : [],
  );

  return versions.map(({ path, mode, before, after }) => {
    const file = projectPath({ root }, path);
    if (after === undefined)
      return { path, mode, pieces: [{ before: before ?? '', after: '' }], deletion: { file } };
    if (before !== undefined) return { path, mode, pieces: splitIntoPieces(file, before, after) };
    const renamed = deleted.find((text) => isSimilar(text, after));
    if (renamed !== undefined)
      return { path, mode, pieces: splitIntoPieces(file, renamed, after), creation: { file } };
    const creation = splitIntoPieces(file, '', after)[0]?.edit ?? { file };
    return { path, mode, pieces: [{ before: after, after }], creation };
  });
}

/** As for git, a file was renamed if half of it is the same. */
function isSimilar(before: string, after: string): boolean {
  const linesOf = (text: string): string[] => splitLines(text).map((line) => line.trim());
  const [was, is] = [new Set(linesOf(before)), new Set(linesOf(after))];
  return [...is].filter((line) => was.has(line)).length * 2 >= Math.max(was.size, is.size);
}
