// Wraps each site in calls of the tracer. It only inserts, so the probe can take it all out of a function's text.
import type { Node } from 'estree';
import MagicString from 'magic-string';
import { INSERTION, TRACE_GLOBALS } from '../../contract/trace.ts';
import type { Site } from './sites.ts';
import { nameOf, rangeOf } from './syntax.ts';

/** Each engine calls a comparator in its own order, to the same result. */
const SORTS = new Set<string | undefined>(['sort', 'toSorted']);

interface Wrapping {
  use: Node;
  before: string;
  after: string;
}

/** Sites without a number stay as they are. */
export function instrument(
  code: string,
  sites: readonly Site[],
  numbers: ReadonlyMap<Site, number>,
): string {
  const edited = new MagicString(code);
  const mark = (text: string): string => INSERTION.start + text + INSERTION.end;
  const wrappings = sites.flatMap((site) => {
    const number = numbers.get(site);
    return number === undefined ? [] : site.uses.map((use) => wrap(code, site, number, use));
  });
  const lengthOf = ({ use }: Wrapping): number => rangeOf(use)[1] - rangeOf(use)[0];
  // The outer ones first.
  for (const { use, before, after } of wrappings.sort((a, b) => lengthOf(b) - lengthOf(a))) {
    const [start, end] = rangeOf(use);
    edited.appendRight(start, mark(before)).prependLeft(end, mark(after));
  }
  return edited.toString();
}

function wrap(code: string, { kind, node, parents }: Site, number: number, use: Node): Wrapping {
  const { read, peek, fed, enter, enterQuietly, leave } = TRACE_GLOBALS;
  if (kind === 'update') {
    const target = code.slice(...rangeOf(node));
    return { use, before: `(${peek}(${number},${target})&&(${target}=${fed}()),`, after: ')' };
  }
  if (kind === 'call' || kind === 'write') {
    const entry = kind === 'call' && SORTS.has(nameOf(node)) ? enterQuietly : enter;
    return { use, before: `${leave}(${number},${entry}(${number}),`, after: ')' };
  }
  const parent = parents.get(use);
  const key =
    parent?.type === 'Property' && parent.shorthand ? `[${JSON.stringify(nameOf(use))}]:` : '';
  return { use, before: `${key}${read}(${number},`, after: ')' };
}
