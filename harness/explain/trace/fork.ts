// A fork is a call or a loop at which the sides take other paths, though no value differed: the call
// reaches another function, or the loop meets other objects. The first value that differs is then
// only its result.
import type { EventLog } from '../../contract/trace.ts';
import { plural } from '../../system/words.ts';
import { mapPair, type Pair } from '../explanation.ts';
import { formatSite } from '../sources.ts';
import { tabulate, type Mismatch } from './compare-logs.ts';
import { isPathSite, type Site } from './sites.ts';
import { rangeOf } from './syntax.ts';
import type { TracedEvent, TracedPair } from './traced-pair.ts';
import { targetOf } from './writer.ts';

export interface ForkInquiry {
  pair: TracedPair;
  logs: Pair<EventLog>;
  /** Forks in earlier steps are known to be harmless. */
  fromStep: number;
  /** The names of the field that came out otherwise. */
  names: readonly string[];
  /** Its first read, if it has one. */
  read?: Mismatch;
}

interface Fork extends TracedEvent {
  holds: (stack: readonly number[]) => boolean;
}

/**
 * The first fork under which the field is written, or read in another order. A fork may also reach it
 * through a local, and is then the last one before the write that gave the read its values.
 */
export function findFork(inquiry: ForkInquiry): TracedEvent | undefined {
  const { pair, logs, fromStep, names, read } = inquiry;
  const tables = mapPair(logs, tabulate);
  let throughLocal: Fork | undefined;
  for (const [side, log] of logs.entries()) {
    const forks = new Map<number, Fork | undefined>();
    for (let index = 0, end = endOf(log, read); index < end; index++) {
      const [key = 0, step = 0] = [log.keys[index], log.steps[index]];
      if (step < fromStep) continue;
      if (step !== log.steps[index - 1]) forks.clear();
      const stack = log.stacks[key] ?? [];
      const site = pair.site(stack[0]);
      if (site && isPathSite(site) && !forks.has(key)) {
        const paths = mapPair(tables, (table) => table.get(step)?.get(key) ?? []);
        forks.set(key, compareTurns(pair, site, { stack, step }, paths));
      }
      const isWrite = names.includes(targetOf(site) ?? '');
      if (!isWrite && !(key === read?.key && read.isReordered)) continue;
      const open = [...forks.values()].filter((fork) => fork !== undefined);
      const guilty = open.find((fork) => fork.holds(stack));
      if (guilty) return guilty;
      const others = tables[side === 0 ? 1 : 0].get(step)?.get(key);
      const gaveBoth =
        log.values[index] === read?.values[side] && others?.includes(read?.values[1 - side] ?? '');
      if (isWrite && gaveBoth) throughLocal ??= open.at(-1);
    }
  }
  return throughLocal;
}

/** Whether either side wrote a field of these names. */
export function isWritten({ pair, logs, fromStep, names }: ForkInquiry): boolean {
  return logs.some(({ keys, steps, stacks }) =>
    keys.some(
      (key, index) =>
        (steps[index] ?? 0) >= fromStep &&
        names.includes(targetOf(pair.site(stacks[key]?.[0])) ?? ''),
    ),
  );
}

/** The index after the read's event. */
function endOf({ keys, steps }: EventLog, read: Mismatch | undefined): number {
  let left = read?.occurrence ?? Infinity;
  const index = keys.findIndex(
    (key, at) => key === read?.key && steps[at] === read.step && left-- === 0,
  );
  return index < 0 ? keys.length : index + 1;
}

/** A path's events are each a site's number, a space and a sketch of the item. */
function compareTurns(
  pair: TracedPair,
  site: Site,
  { stack, step }: Pick<TracedEvent, 'stack' | 'step'>,
  paths: Pair<string[]>,
): Fork | undefined {
  const isLoop = site.kind === 'turn';
  const [, call] = stack;
  const [start, end] = rangeOf(site.uses[0] ?? site.node);
  const isInLoop = (other?: Site): boolean =>
    other?.parents === site.parents &&
    rangeOf(other.node)[0] >= start &&
    rangeOf(other.node)[1] <= end;
  const holds = (inner: readonly number[]): boolean =>
    inner.some((number) => (isLoop ? isInLoop(pair.site(number)) : number === call));
  const fork = { stack: isLoop ? stack : stack.slice(1), step, holds };

  const [ours, theirs] = paths;
  // A call that one side never made lies under an earlier fork, or follows from a value.
  const isMade = isLoop || paths.every(({ length }) => length > 0) || isCallback(site);
  if (ours.length !== theirs.length && isMade)
    return { ...fork, values: mapPair(paths, ({ length }) => plural(length, 'item')) };
  const index = ours.findIndex((event, at) => event !== theirs[at]);
  const [own, other] = [ours[index], theirs[index]];
  if (own === undefined || other === undefined) return undefined;
  const isReordered = theirs.includes(own) && ours.includes(other);
  const functions = mapPair([own, other], (event) => parseInt(event));
  if (functions[0] === functions[1]) {
    // An item that differs only in a field shows where that field is read.
    const values = mapPair([own, other], (event) => event.replace(/^\d+ /, ''));
    return isReordered ? { ...fork, isReordered, values } : undefined;
  }
  const places = mapPair(functions, (number) => pair.place(number));
  const values = mapPair(
    places,
    (place) => `the function at ${place ? formatSite(place) : 'no line'}`,
  );
  return { ...fork, isReordered, values };
}

function isCallback({ node, parents }: Site): boolean {
  return parents.get(node)?.type === 'CallExpression';
}
