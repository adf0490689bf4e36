// From two sides that differ to the line at which they began to.
import { lastStepOf } from '../../contract/definition.ts';
import type { TraceRequest } from '../../contract/trace.ts';
import { isSnapshotAtFault, type Traced } from '../cause-at-origin.ts';
import { firstTrailDifference } from '../compare-results.ts';
import { mapPair, type Cause, type Pair } from '../explanation.ts';
import type { Lab, Side } from '../lab.ts';
import { rareAttempts } from '../recording.ts';
import { catchDifference, searchFlaky } from './flaky-search.ts';
import { findFork, isWritten, type ForkInquiry } from './fork.ts';
import { pinsFor } from './pins.ts';
import { OriginSearch, type Found } from './search.ts';
import { namesAlong } from './syntax.ts';
import { TracedPair, type TracedEvent, type TracedRun } from './traced-pair.ts';
import { findWriteByCutting, findWriteOnArrival, isWrittenThere } from './writer.ts';

const ON_ARRIVAL =
  'It runs when the result arrives, and is the only such line that writes what the sim then reads.';
const CUT_SHORT =
  'Cut short just before this, the variation does not give the difference, and just after, it does.';
const FORKED = 'The sides take other paths here, and what differs is written or read on them.';

export interface TraceInquiry {
  lab: Lab;
  sides: Pair<Side>;
  step: number;
  cause: Cause;
  /** Where `state()` differs, if it does. */
  path?: string;
  /** The sides differ from run to run. */
  isFlaky: boolean;
  /** If the sides are instrumented already. */
  pair?: TracedPair;
}

/** What gave the first read that differs its value. */
interface Earlier {
  event: TracedEvent;
  evidence: string;
}

interface Start {
  runs: Pair<TracedRun>;
  step: number;
  request: TraceRequest;
}

export async function traceOrigin(inquiry: TraceInquiry): Promise<Traced> {
  const { lab, sides, step, isFlaky } = inquiry;
  lab.announce('tracing values');
  const { pair = TracedPair.instrument(lab, sides) } = inquiry;
  if (isFlaky) {
    const caught = await catchDifference(pair, step, rareAttempts(lab), { logFromStep: 0 });
    if (!caught)
      return { notTested: 'the origin: the difference did not come back while values were traced' };
    return present(inquiry, pair, await searchFlaky(pair, caught));
  }
  const start = await startSteady(inquiry, pair);
  if (typeof start === 'string') return { notTested: `the origin: ${start}` };
  const found = await new OriginSearch(pair, start.step, start.runs, start.request).find();
  const write = await findWrite(inquiry, pair, start, found);
  const forks = askAboutForks(inquiry, pair, found);
  const fork = write ? undefined : findFork(forks);
  const traced = present(
    inquiry,
    pair,
    found,
    write ?? (fork && { event: fork, evidence: FORKED }),
  );
  // A field that the sim wrote after the snapshot may have come back whole.
  const isLost = isSnapshotAtFault(inquiry.cause) && !isWritten(forks);
  return { ...traced, saveSite: isLost ? pair.siteOfHook('save') : undefined };
}

function askAboutForks(
  { cause, path }: TraceInquiry,
  pair: TracedPair,
  { confirmed, runs }: Found,
): ForkInquiry {
  const lastInPath = path?.match(/[A-Za-z_$][\w$]*/g)?.findLast((name) => name !== 'length');
  return {
    pair,
    logs: mapPair(runs, ({ trace }) => trace.log),
    fromStep: isSnapshotAtFault(cause) ? (cause.step ?? 0) + 1 : 0,
    names: confirmed ? namesAlong(pair.site(confirmed.stack[0])?.node) : [lastInPath ?? []].flat(),
    read: confirmed,
  };
}

/** Runs both instrumented sides, or says why they are no longer the sides that differed. */
async function startSteady(
  { lab, sides, step: seenAtStep }: TraceInquiry,
  pair: TracedPair,
): Promise<Start | string> {
  const { definition } = sides[1].scene;
  const pinned = pinsFor(sides);
  const catchWith = (
    request: TraceRequest,
    stopAtStep: number,
  ): Promise<Omit<Start, 'request'> | undefined> =>
    catchDifference(pair, stopAtStep, 1, { ...request, logFromStep: 0 });
  // A hook that reaches the sim by chance does so at another step when its draws are pinned.
  if (sides[1].replayDraws) {
    const whole = await catchWith(pinned, lastStepOf(definition));
    const caught = whole && (await catchWith(pinned, whole.step));
    return caught
      ? { ...caught, request: pinned }
      : 'with its draws pinned for tracing, the difference did not come';
  }
  let originals = await lab.runBoth(sides, { stopAtStep: seenAtStep });
  // The steps that a rollback runs ahead are not traced, so it goes on to where the others differ too.
  if (firstTrailDifference(...originals) === undefined)
    originals = await lab.runBoth(sides, { stopAtStep: lastStepOf(definition) });
  const step = firstTrailDifference(...originals);
  if (step === undefined)
    return 'only the steps that were run ahead differ, and those are not traced';
  let changed: string[] = [];
  for (const request of [pinned, {}]) {
    const runs = await pair.runBoth(step, { ...request, logFromStep: 0 });
    const isChanged = mapPair(
      runs,
      (run, side) => firstTrailDifference(run, originals[side]) !== undefined,
    );
    changed = sides.filter((_, side) => isChanged[side]).map(({ label }) => label);
    if (changed.length === 0) return { runs, step, request };
  }
  return `instrumenting the bundle changed the result of ${changed.join(' and ')}, so no traced value can be trusted`;
}

async function findWrite(
  { cause, lab }: TraceInquiry,
  pair: TracedPair,
  { runs: [plain], step, request }: Start,
  { confirmed: read, runs }: Found,
): Promise<Earlier | undefined> {
  if (cause.kind === 'race' || cause.kind === 'jobs') {
    const event = read && findWriteOnArrival(pair, runs, read);
    return event && { event, evidence: ON_ARRIVAL };
  }
  if (runs[1].trace.asideCount === 0 || isSnapshotAtFault(cause)) return undefined;
  // In a rerun it is the sim's own code that wrote, and a counter is read where it is written.
  if (cause.kind === 'rerun' && read && isWrittenThere(pair, runs, read)) return undefined;
  lab.announce('looking for the write');
  const [, side] = pair.sides;
  const varied: Side =
    cause.hook === 'save'
      ? { ...side, conditions: { ...side.conditions, restore: 'save-only' } }
      : side;
  const event = await findWriteByCutting({ pair, step, plain, varied, request, read });
  return event && { event, evidence: CUT_SHORT };
}

function present(
  { sides }: TraceInquiry,
  pair: TracedPair,
  { confirmed, seen }: Found,
  earlier?: Earlier,
): Traced {
  const read = confirmed && pair.describe(confirmed);
  const before = earlier && pair.describe(earlier.event);
  if (before && (before.site !== read?.site || earlier.evidence === FORKED)) {
    const later = read && {
      site: read.site,
      expression: read.expression,
      step: read.step,
      values: read.values,
    };
    return { origin: { ...before, read: later, evidence: earlier.evidence } };
  }
  if (!read || !confirmed)
    return seen
      ? { unconfirmed: pair.describe(seen) }
      : {
          notTested:
            'the origin: no expression that both sides evaluate has two values. See the limits in docs/reference/explain.md#value-tracing',
        };
  const { fedSide, isWholeDifference } = confirmed;
  const outcome = isWholeDifference
    ? 'agrees with it'
    : 'changes at the very step at which they part';
  const evidence = `Fed the other side's values here, ${sides[fedSide].label} ${outcome}.`;
  return { origin: { ...read, evidence } };
}
