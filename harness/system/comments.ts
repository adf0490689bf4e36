// What the index and the lint rules both read in a comment, so that they cannot disagree.
import { plural } from './words.ts';

/** Until when a to-do may stay. */
export type TodoWindow =
  | { kind: 'date'; date: string }
  | { kind: 'task'; task: string }
  | { kind: 'age'; days: number }
  | { kind: 'commits'; commits: number };

export interface Todo {
  /** Counted from 0, within the comment. */
  lineOffset: number;
  text: string;
  window: TodoWindow | null;
}

const TODO_WORD = /(?<![\w./'"`-])(?:todo|fixme|xxx)(?![\w'"`-]|[./]\w)/i;
const BRACKETED = /^\s*(?:\(([^)]*)\))?\s*:?\s*(?:\[([^\]]*)\])?/;
const TAGS = /(?<![^\s*/])@gtag(?![\w-])[ \t]*((?:[^\s,*@]+(?:[ \t]*,[ \t]*)?)*)/g;

/** One for each line of `comment` that has such a word. */
export function findTodos(comment: string): Todo[] {
  return linesOf(comment).flatMap((line, lineOffset) => {
    const word = TODO_WORD.exec(line);
    if (!word) return [];
    const [, inParentheses, inBrackets] =
      BRACKETED.exec(line.slice(word.index + word[0].length)) ?? [];
    return { lineOffset, text: line.trim(), window: readWindow(inBrackets ?? inParentheses ?? '') };
  });
}

/** The names after each `@gtag`. One that has none gives an empty name. */
export function findTags(comment: string): { lineOffset: number; name: string }[] {
  return linesOf(comment).flatMap((line, lineOffset) =>
    [...line.matchAll(TAGS)].flatMap(([, names = '']) =>
      names
        .replace(/[\s,.:]+$/, '')
        .split(',')
        .map((name) => ({ lineOffset, name: name.trim() })),
    ),
  );
}

export function isDocComment(comment: string): boolean {
  return /^\/\*\*[^/]/.test(comment);
}

/** The lines of a whole comment, without its slashes and stars. */
export function linesOf(comment: string): string[] {
  return comment
    .replace(/^\/\/+|^\/\*+|\*+\/$/g, '')
    .split(/\r\n?|[\n\u2028\u2029]/)
    .map((line) => line.replace(/^\s*\*(?!\*) ?|^\s+/, '').trimEnd());
}

export function formatWindow(window: TodoWindow): string {
  switch (window.kind) {
    case 'date':
      return window.date;
    case 'task':
      return window.task;
    case 'age':
      return `${window.days}d`;
    case 'commits':
      return plural(window.commits, 'commit');
  }
}

function readWindow(written: string): TodoWindow | null {
  const text = written.trim();
  if (isDate(text)) return { kind: 'date', date: text };
  if (/^[A-Z][A-Z\d]*-\d+$/.test(text)) return { kind: 'task', task: text };
  if (/^\d{1,6}d$/.test(text)) return { kind: 'age', days: parseInt(text) };
  return /^\d{1,6} ?commits?$/.test(text) ? { kind: 'commits', commits: parseInt(text) } : null;
}

/** `Date` alone takes the 31st of February. */
function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}
