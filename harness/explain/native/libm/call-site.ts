import type { Lab } from '../../lab.ts';
import { readSourceLines } from '../../sources.ts';
import { findSourceLines, isOwnLine, type SourceLine } from '../debug-info.ts';
import { baseName } from './functions.ts';
import type { Call } from './interpose.ts';

/** How far the other half of a merged sincos is sought. */
const NEARBY_LINES = 5;

/**
 * The line of a call and then those of its callers. Empty unless that line is seen to name the
 * function: after a tail call, the debug information gives the caller's line. In a build that has no
 * tail calls, the name may have a prefix, as an engine's macro such as `cpfsin` does.
 */
export async function findCallSite(
  lab: Lab,
  { name, frames }: Call,
  { hasTailCalls = true } = {},
): Promise<SourceLine[]> {
  const found = await Promise.all(
    frames.map(({ file, address }) => findSourceLines(lab, file, [address])),
  );
  const [first, ...callers] = found.flat().filter(isOwnLine);
  if (!first) return [];
  const source = readSourceLines(lab.session.project.root, first.path);
  const start = hasTailCalls ? '\\b' : '';
  const names = (line: number, pattern: string): boolean =>
    new RegExp(`${start}${pattern}f?\\s*\\(`, 'i').test(source[line - 1]?.split('//')[0] ?? '');
  const base = baseName(name);
  if (names(first.line, `(${base}${/^(sin|cos)$/.test(base) ? '|sincos' : ''})`))
    return [first, ...callers];

  // A merged sincos has the line of one of its halves, at best.
  const partner = { sin: 'cos', cos: 'sin' }[base];
  if (partner === undefined || !names(first.line, partner)) return [];
  const [line, ...rivals] = Array.from(
    { length: 2 * NEARBY_LINES + 1 },
    (_, index) => first.line - NEARBY_LINES + index,
  ).filter((candidate) => names(candidate, base));
  return line !== undefined && rivals.length === 0 ? [{ ...first, line }, ...callers] : [];
}
