// Reads the files that source maps point to.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { StackFrame } from '../build/source-map.ts';
import { isFile } from '../system/folders.ts';
import type { CodeFrame } from './explanation.ts';

const LINES_AROUND = 2;
const WIDTH = 140;

/** Empty for a module that is no file. Lines end where a source map takes them to. */
export function readSourceLines(root: string, path: string): string[] {
  const whole = resolve(root, path);
  return isFile(whole)
    ? new TextDecoder().decode(readFileSync(whole)).split(/\r\n?|[\n\u2028\u2029]/)
    : [];
}

export function formatSite({ file, line }: StackFrame): string {
  return `${file}:${line}`;
}

/** The lines around a place, with `length` characters or else one word marked from there. */
export function cutFrame(
  source: readonly string[],
  { line, column }: Pick<StackFrame, 'line' | 'column'>,
  length?: number,
): CodeFrame | undefined {
  const marked = source[line - 1];
  if (marked === undefined) return undefined;
  const firstLine = Math.max(1, line - LINES_AROUND);
  const around = source.slice(firstLine - 1, line + LINES_AROUND);
  const indent = Math.min(
    ...around.filter((text) => text.trim() !== '').map((text) => text.search(/\S/)),
    column - 1,
  );
  // A minified dependency has a whole library on one line.
  const left = column > indent + WIDTH ? column - WIDTH / 2 : indent;
  const start = column - 1 - left;
  const markLength = length ?? /^(new )?[\w$.]*/.exec(marked.slice(column - 1))?.[0].length ?? 1;
  const clip = (text: string): string => text.slice(left, left + WIDTH).replaceAll('\t', ' ');
  return {
    firstLine,
    lines: around.map((text) => clip(text).trimEnd()),
    mark: {
      line,
      column: start,
      length: Math.max(1, Math.min(markLength, clip(marked).length - start)),
    },
  };
}
