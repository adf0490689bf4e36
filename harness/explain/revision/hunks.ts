// Splits the difference between two versions of a file into parts that can be applied one by one.
import { diffArrays } from 'diff';
import type { Hunk } from '../explanation.ts';

const CONTEXT_LINES = 3;
/** The time that a diff takes grows with the square of this. */
const MOST_CHANGED_LINES = 4000;

export interface Edit {
  /** From the project's root. */
  file: string;
  /** Absent for what has no lines to show, such as a binary file or line endings. */
  hunk?: Hunk;
  /** The first changed line in the working tree. */
  line?: number;
}

/** A stretch of a file, as Latin-1, which keeps every byte. It is `after` once `edit` is applied. */
export interface Piece {
  before: string;
  after: string;
  edit?: Edit;
}

export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Changes that git would join for being near each other stay apart, to give a closer line. */
export function splitIntoPieces(file: string, before: string, after: string): Piece[] {
  if (before === after) return [{ before, after }];
  const [was, is] = [splitLines(before), splitLines(after)];
  const parts =
    before.includes('\0') || after.includes('\0')
      ? undefined
      : diffArrays(was.map(withoutEnding), is.map(withoutEnding), {
          maxEditLength: MOST_CHANGED_LINES,
        });
  if (!parts) return [{ before, after, edit: { file } }];

  const stretches: { isSame: boolean; lines: string[] }[] = [];
  for (const { added, removed, value } of parts) {
    const isSame = !added && !removed;
    const lines = value.map((line) => `${isSame ? ' ' : added ? '+' : '-'}${line}`);
    const last = stretches.at(-1);
    if (last?.isSame === isSame) last.lines.push(...lines);
    else stretches.push({ isSame, lines });
  }

  const lineEndings: Edit = { file };
  let [oldAt, newAt] = [0, 0];
  return stretches.map(({ isSame, lines }, index) => {
    const [oldStart, newStart] = [oldAt, newAt];
    oldAt += countWithout('+', lines);
    newAt += countWithout('-', lines);
    const piece = {
      before: was.slice(oldStart, oldAt).join(''),
      after: is.slice(newStart, newAt).join(''),
    };
    if (isSame) return piece.before === piece.after ? piece : { ...piece, edit: lineEndings };

    const above = stretches[index - 1]?.lines.slice(-CONTEXT_LINES) ?? [];
    const shown = [
      ...above,
      ...lines,
      ...(stretches[index + 1]?.lines.slice(0, CONTEXT_LINES) ?? []),
    ];
    const range = (start: number, count: number): string =>
      `${start - above.length + Math.min(count, 1)},${count}`;
    const header = `@@ -${range(oldStart, countWithout('+', shown))} +${range(newStart, countWithout('-', shown))} @@`;
    // Lines that were removed from the end have no line after them.
    const line = Math.max(1, Math.min(newStart + 1, is.length));
    return { ...piece, edit: { file, line, hunk: { file, header, lines: shown.map(decode) } } };
  });
}

function countWithout(mark: string, lines: string[]): number {
  return lines.filter((line) => !line.startsWith(mark)).length;
}

function withoutEnding(line: string): string {
  return line.replace(/\r?\n$/, '');
}

function decode(line: string): string {
  return Buffer.from(line, 'latin1').toString();
}
