// Finds the line that wrote what the sim later read.
import type { Node } from 'estree';
import type { Cut, TraceRequest } from '../../contract/trace.ts';
import { unique } from '../../system/lists.ts';
import { bisect } from '../bisect.ts';
import { firstTrailDifference } from '../compare-results.ts';
import { NOT_RUN, type Pair } from '../explanation.ts';
import type { Side } from '../lab.ts';
import { formatSite } from '../sources.ts';
import type { Site } from './sites.ts';
import { functionOf, keyOf, nameOf, namesAlong } from './syntax.ts';
import type { TracedEvent, TracedPair, TracedRun } from './traced-pair.ts';

const APPENDERS = new Set<string | undefined>(['push', 'unshift', 'splice', 'add', 'set']);

/** What these await, they get in the order in which they ask. */
const IN_ORDER_HOOKS = new Set<string | undefined>(['create', 'step']);

export interface CutInquiry {
  pair: TracedPair;
  step: number;
  /** The plain run, and the side whose variation runs code of its own. */
  plain: TracedRun;
  varied: Side;
  request: TraceRequest;
  read: TracedEvent | undefined;
}

/** Cuts a variation's own code short, earlier and earlier, to find the write that reaches the sim. */
export async function findWriteByCutting(inquiry: CutInquiry): Promise<TracedEvent | undefined> {
  const { pair, step, plain, varied, request, read } = inquiry;
  const run = (cutAfter?: number): Promise<TracedRun> =>
    pair.run(varied, step, { ...request, cutAfter });
  const isSame = (a: TracedRun, b: TracedRun): boolean => firstTrailDifference(a, b) === undefined;
  const whole = await run();
  const { asideCount } = whole.trace;
  if (asideCount === 0 || isSame(whole, plain)) return undefined;
  const readNames = namesAlong(pair.site(read?.stack[0])?.node);
  const isWhatWasRead = ({ stack }: Cut): boolean =>
    readNames.includes(targetOf(pair.site(stack[0])) ?? '');

  const first = await run(
    await bisect(asideCount, async (count) => !isSame(await run(count), plain)),
  );
  const { cut } = first.trace;
  if (!cut || isSame(first, plain)) return undefined;
  if (isSame(first, whole) || isWhatWasRead(cut)) return blame(pair, cut);

  // A hook may change the sim and put it back, as one that interpolates does. Cut between the two, it looks guilty.
  const lastCount = await bisect(asideCount, async (count) => isSame(await run(count), whole));
  const [{ trace }, before] = await Promise.all([run(lastCount), run(lastCount - 1)]);
  if (!trace.cut) return undefined;
  const [early, late] = [blame(pair, cut), blame(pair, trace.cut)];
  if (isSame(before, plain) || isWhatWasRead(trace.cut)) return late;
  const [one, other] = [early, late].map(({ stack }) => enclosingFunction(pair.site(stack[0])));
  return one === other ? early : undefined;
}

/** A write in a helper that the sim uses too, or in a library, is its caller's doing. */
function blame(pair: TracedPair, { stack, sharedSites, step, value }: Cut): TracedEvent {
  const isOwn = (number: number): boolean => {
    const place = pair.place(number);
    return place !== undefined && place.path === place.file;
  };
  const guilty =
    stack.find((number) => isOwn(number) && !sharedSites.includes(number)) ?? stack.find(isOwn);
  const index = guilty === undefined ? 0 : stack.indexOf(guilty);
  return { stack: stack.slice(index), step, values: [NOT_RUN, index === 0 ? value : 'run'] };
}

/**
 * For a result that is used when it arrives: the write in a promise's continuation, if only one can
 * have given `read` its value.
 */
export function findWriteOnArrival(
  pair: TracedPair,
  runs: Pair<TracedRun>,
  read: TracedEvent,
): TracedEvent | undefined {
  const writes = listWrites(pair, runs).filter(([number]) => isContinuation(pair.site(number)));
  if (writes.some((stack) => lineOf(pair, stack) === lineOf(pair, read.stack))) return undefined;
  const readNames = read.stack.flatMap((number) => namesAlong(pair.site(number)?.node));
  const named = writes.filter(([number]) => readNames.includes(targetOf(pair.site(number)) ?? ''));
  const appending = writes.filter(([number]) => pair.site(number)?.kind === 'call');
  const suspects = named.length > 0 ? named : appending;
  const lines = unique(suspects.map((stack) => lineOf(pair, stack)));
  const [stack] = suspects;
  return stack && lines.length === 1 ? { ...read, stack } : undefined;
}

/** Whether the line of `read` also writes what it reads. */
export function isWrittenThere(
  pair: TracedPair,
  runs: Pair<TracedRun>,
  read: TracedEvent,
): boolean {
  const names = namesAlong(pair.site(read.stack[0])?.node);
  return listWrites(pair, runs).some(
    (stack) =>
      names.includes(targetOf(pair.site(stack[0])) ?? '') &&
      lineOf(pair, stack) === lineOf(pair, read.stack),
  );
}

/** The stacks of the writes that were logged. */
function listWrites(pair: TracedPair, runs: Pair<TracedRun>): number[][] {
  return runs
    .flatMap(({ trace }) => Object.values(trace.log.stacks))
    .filter(([number]) => targetOf(pair.site(number)) !== undefined);
}

function lineOf(pair: TracedPair, [number]: number[]): string | undefined {
  const place = pair.place(number);
  return place && formatSite(place);
}

function isContinuation(site: Site | undefined): boolean {
  const within = enclosingFunction(site);
  if (!site || !within) return false;
  const parent = site.parents.get(within);
  const isCallback = parent?.type === 'CallExpression' && nameOf(parent) === 'then';
  const isHandler =
    parent !== undefined && /^(on[a-z]+|addEventListener)$/.test(nameOf(parent) ?? '');
  return (
    isCallback ||
    isHandler ||
    ('async' in within && within.async === true && !IN_ORDER_HOOKS.has(keyOf(within, site.parents)))
  );
}

/** The name of what it changes: `x` of `ball.x = 0`, and `list` of `list.push(item)`. */
export function targetOf(site: Site | undefined): string | undefined {
  const names = unique(namesAlong(site?.node));
  if (site?.kind === 'write') return names[0];
  return site?.kind === 'call' && APPENDERS.has(names[0]) ? names[1] : undefined;
}

function enclosingFunction(site: Site | undefined): Node | undefined {
  return site && functionOf(site.node, site.parents);
}
