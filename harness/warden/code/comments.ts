import type TS from 'typescript';
import { findTags, findTodos, isDocComment } from '../../system/comments.ts';
import { shorten } from '../../system/words.ts';
import type { Declaration } from '../records.ts';
import type { Declared } from './declarations.ts';
import type { TypeScript } from './typescript.ts';

/** Gives each to-do and tag of a file to the innermost declaration that it stands in, above or beside. */
export function noteComments(
  ts: TypeScript,
  file: TS.SourceFile,
  declarations: Map<Declared, Declaration>,
): void {
  const { text } = file;
  if (!/todo|fixme|xxx|@gtag/i.test(text)) return;
  const spans = [...declarations].map(([{ statement }, declaration]) => ({
    start: ts.getLeadingCommentRanges(text, statement.pos)?.[0]?.pos ?? statement.getStart(),
    end: endWithComments(ts, text, statement.end),
    declaration,
  }));
  for (const [start, comment] of listComments(ts, file)) {
    const todos = findTodos(comment);
    const tags = isDocComment(comment) ? findTags(comment) : [];
    if (todos.length + tags.length === 0) continue;
    const owner = (spans.findLast((span) => span.start <= start && start < span.end) ?? spans[0])
      ?.declaration;
    const firstLine = file.getLineAndCharacterOfPosition(start).line + 1;
    owner?.tags.push(...tags.flatMap(({ name }) => name || []));
    for (const { lineOffset, text: written, window } of todos)
      owner?.debts.push({ line: firstLine + lineOffset, text: shorten(written), window });
  }
}

function endWithComments(ts: TypeScript, text: string, end: number): number {
  const afterComma = text[end] === ',' ? end + 1 : end;
  return ts.getTrailingCommentRanges(text, afterComma)?.at(-1)?.end ?? end;
}

/** Only the parser can tell a comment from the same characters in a string, a pattern or JSX. */
function listComments(ts: TypeScript, file: TS.SourceFile): [start: number, comment: string][] {
  const comments = new Map<number, string>();
  const pending: TS.Node[] = [file];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (ts.isJSDoc(node) || ts.isJsxText(node)) continue;
    if (!ts.isToken(node)) {
      for (const child of node.getChildren(file)) pending.push(child);
      continue;
    }
    const ranges = [ts.getTrailingCommentRanges, ts.getLeadingCommentRanges].flatMap(
      (find) => find(file.text, node.pos) ?? [],
    );
    for (const { pos, end } of ranges) comments.set(pos, file.text.slice(pos, end));
  }
  return [...comments].sort(([a], [b]) => a - b);
}
