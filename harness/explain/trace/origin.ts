// From two sides that differ to the line at which they began to.
import { lastStepOf } from '../../contract/definition.ts';
import type { TraceRequest } from '../../contract/trace.ts';
import { isSnapshotAtFault, type Traced } from '../cause-at-origin.ts';
import { firstTrailDifference } from '../compare-results.ts';
import { mapPair, type Cause, type Pair } from '../explanation.ts';
import type { Lab, Side } from '../lab.ts';
import { rareAttempts } from '../recording.ts';
import { catchDifference, searchFlaky } from './flaky-search.ts';
import { pinsFor } from './pins.ts';
import { OriginSearch, type Found } from './search.ts';
import { TracedPair, type Sighting, type TracedRun } from './traced-pair.ts';
import { findWriteByCutting, findWriteOnArrival, isWrittenThere } from './writer.ts';

export interface TraceInquiry {
  lab: Lab;
  sides: Pair<Side>;
  step: number;
  cause: Cause;
  /** The sides differ from run to run. */
  isFlaky: boolean;
  /** If the sides are instrumented already. */
  pair?: TracedPair;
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
  const traced = present(inquiry, pair, found, await findWrite(inquiry, pair, start, found));
  return {
    ...traced,
    saveSite: isSnapshotAtFault(inquiry.cause) ? pair.siteOfHook('save') : undefined,
  };
}

/** Runs both instrumented sides, or says why they are no longer the sides that differed. */
async function startSteady(
  { lab, sides, step }: TraceInquiry,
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
  const originals = await lab.runBoth(sides, { stopAtStep: step });
  if (firstTrailDifference(...originals) === undefined)
    return 'only the steps that were run ahead differ, and those are not traced';
  let changed: string[] = [];
  for (const request of [pinned, {}]) {
    const runs = await Promise.all(
      mapPair(pair.sides, (side) => pair.run(side, step, { ...request, logFromStep: 0 })),
    );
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
): Promise<Sighting | undefined> {
  if (cause.kind === 'race' || cause.kind === 'jobs')
    return read && findWriteOnArrival(pair, runs, read);
  if (runs[1].trace.asideCount === 0 || isSnapshotAtFault(cause)) return undefined;
  // In a rerun it is the sim's own code that wrote, and a counter is read where it is written.
  if (cause.kind === 'rerun' && read && isWrittenThere(pair, runs, read)) return undefined;
  lab.announce('looking for the write');
  const [, side] = pair.sides;
  const varied: Side =
    cause.hook === 'save'
      ? { ...side, conditions: { ...side.conditions, restore: 'save-only' } }
      : side;
  return findWriteByCutting({ pair, step, plain, varied, request, read });
}

function present(
  { sides, cause }: TraceInquiry,
  pair: TracedPair,
  { confirmed, seen }: Found,
  write?: Sighting,
): Traced {
  const read = confirmed && pair.describe(confirmed);
  const written = write && pair.describe(write);
  if (written && written.site !== read?.site) {
    const evidence =
      cause.kind === 'race' || cause.kind === 'jobs'
        ? 'It runs when the result arrives, and is the only such line that writes what the sim then reads.'
        : 'Cut short just before this, the variation does not give the difference, and just after, it does.';
    const later = read && {
      site: read.site,
      expression: read.expression,
      step: read.step,
      values: read.values,
    };
    return { origin: { ...written, read: later, evidence } };
  }
  if (!read || !confirmed)
    return seen
      ? { unconfirmed: pair.describe(seen) }
      : {
          notTested:
            'the origin: no traced value differs. Tracing does not see inside workers, WASM or built-ins',
        };
  const { fedSide, isWholeDifference } = confirmed;
  const outcome = isWholeDifference
    ? 'agrees with it'
    : 'changes at the very step at which they part';
  const evidence = `Fed the other side's values here, ${sides[fedSide].label} ${outcome}.`;
  return { origin: { ...read, evidence }, isWholeDifference };
}
