// Wraps each site in calls of the tracer. It only inserts, so the probe can take it all out of a function's text.
import type { ForOfStatement, Function as FunctionNode, Node } from 'estree';
import MagicString from 'magic-string';
import { INSERTION, TRACE_GLOBALS } from '../../contract/trace.ts';
import { isPathSite, type Site } from './sites.ts';
import { nameOf, rangeOf } from './syntax.ts';

const SORTS = new Set<string | undefined>(['sort', 'toSorted']);

export interface Instrumenting {
  /** Sites without a number stay as they are. */
  numbers: ReadonlyMap<Site, number>;
  /** Another engine, or another order to start from, calls a comparator otherwise to the same result. */
  tracesSorts: boolean;
}

interface Wrapping {
  range: [start: number, end: number];
  before: string;
  after: string;
}

export function instrument(
  code: string,
  sites: readonly Site[],
  { numbers, tracesSorts }: Instrumenting,
): string {
  const edited = new MagicString(code);
  const mark = (text: string): string => INSERTION.start + text + INSERTION.end;
  const wrappings = sites.flatMap((site) => {
    const number = numbers.get(site);
    if (number === undefined) return [];
    return site.uses.map((use) =>
      isPathSite(site)
        ? markPath(site, number, use)
        : { range: rangeOf(use), ...wrap(code, site, number, use, tracesSorts) },
    );
  });
  const lengthOf = ({ range: [start, end] }: Wrapping): number => end - start;
  // The outer ones first.
  for (const { range, before, after } of wrappings.sort((a, b) => lengthOf(b) - lengthOf(a))) {
    const [start, end] = range;
    if (start === end) edited.appendLeft(start, mark(before));
    else edited.appendRight(start, mark(before)).prependLeft(end, mark(after));
  }
  return edited.toString();
}

function wrap(
  code: string,
  { kind, node, parents }: Site,
  number: number,
  use: Node,
  tracesSorts: boolean,
): Omit<Wrapping, 'range'> {
  const { read, peek, fed, enter, enterQuietly, leave } = TRACE_GLOBALS;
  if (kind === 'update') {
    const target = code.slice(...rangeOf(node));
    return { before: `(${peek}(${number},${target})&&(${target}=${fed}()),`, after: ')' };
  }
  if (kind === 'call' || kind === 'write') {
    const entry = kind === 'call' && !tracesSorts && SORTS.has(nameOf(node)) ? enterQuietly : enter;
    return { before: `${leave}(${number},${entry}(${number}),`, after: ')' };
  }
  const parent = parents.get(use);
  const key =
    parent?.type === 'Property' && parent.shorthand ? `[${JSON.stringify(nameOf(use))}]:` : '';
  return { before: `${key}${read}(${number},`, after: ')' };
}

function markPath({ kind, parents }: Site, number: number, use: Node): Wrapping {
  if (kind === 'turn') {
    const { left, body } = use as ForOfStatement;
    const item = itemOf(left.type === 'VariableDeclaration' ? left.declarations[0]?.id : left);
    return {
      range: rangeOf(body),
      before: `{${TRACE_GLOBALS.turn}(${number},${item});`,
      after: '}',
    };
  }
  const { params, body } = use as FunctionNode;
  const isCallback = parents.get(use)?.type === 'CallExpression';
  const call = `${TRACE_GLOBALS.arrive}(${number},${itemOf(isCallback ? params[0] : undefined)})`;
  if (body.type !== 'BlockStatement')
    return { range: rangeOf(body), before: `(${call},`, after: ')' };
  const inside = rangeOf(body)[0] + 1;
  return { range: [inside, inside], before: `${call};`, after: '' };
}

/** The variable that a pattern fills, or the last of an entry's. */
function itemOf(pattern: Node | null | undefined): string {
  if (pattern?.type === 'ArrayPattern') return itemOf(pattern.elements.at(-1));
  return pattern?.type === 'Identifier' ? pattern.name : 'void 0';
}
