// Finds the origin of a difference that comes back in every run.
//
// It takes the earliest value that differs, and feeds one side's to the other. If that changes
// nothing, the value is harmless and stays fed, so that what follows from it differs no more.
import type { Stream, TraceRequest } from '../../contract/trace.ts';
import { compareIds } from '../../judge/ids.ts';
import { firstDifferentStep } from '../../judge/runs.ts';
import { canDecode } from '../../probe/trace/values.ts';
import { bisect } from '../bisect.ts';
import { firstTrailDifference } from '../compare-results.ts';
import { mapPair, type Pair } from '../explanation.ts';
import { ExperimentFailure } from '../lab.ts';
import { compareLogs, streamOf, type Mismatch } from './compare-logs.ts';
import type { Sighting, TracedPair, TracedRun } from './traced-pair.ts';

/** Values that are tried, and stretches of steps that are logged. */
const MOST_ROUNDS = 80;

export interface Found {
  /** Absent if nothing could be confirmed. */
  confirmed?: Sighting & { fedSide: 0 | 1; isWholeDifference: boolean };
  /** The first thing that was seen to differ and was not shown to be harmless. */
  seen?: Sighting;
  /** The last that were logged. */
  runs: Pair<TracedRun>;
}

export class OriginSearch {
  private readonly pair: TracedPair;
  private readonly step: number;
  private readonly common: TraceRequest;
  private readonly isOnlyIds: boolean;
  private readonly feeds = new Map<number, Stream>();
  /** Streams that have been tried. */
  private readonly dismissed = new Set<number>();
  private readonly masked = new Set<number>();
  private runs: Pair<TracedRun>;
  private logFromStep = 0;
  private seen: Sighting | undefined;

  /** `runs` part at `step`, and are logged from step 0. */
  constructor(pair: TracedPair, step: number, runs: Pair<TracedRun>, common: TraceRequest) {
    const mostEvents = 1e6 + 10 * Math.max(...runs.map(({ trace }) => trace.eventCount));
    this.pair = pair;
    this.step = step;
    this.runs = runs;
    this.isOnlyIds = runs[0].trail === runs[1].trail;
    this.common = { ...common, mostEvents };
  }

  async find(): Promise<Found> {
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const { unequal, unpaired } = compareLogs(mapPair(this.runs, ({ trace }) => trace.log));
      const candidate = unequal.find(
        ({ key, stack }) => !this.dismissed.has(key) && this.pair.site(stack[0])?.kind !== 'write',
      );
      if (candidate) {
        const confirmed = await this.test(candidate);
        if (confirmed) return { confirmed, runs: this.runs };
        continue;
      }
      for (const { key } of [...unequal, ...unpaired]) this.masked.add(key);
      if (await this.logLaterSteps()) continue;
      this.seen ??= unpaired[0];
      break;
    }
    return { seen: this.seen, runs: this.runs };
  }

  /** Skips to the next step whose events differ. Gives false if there is none. */
  private async logLaterSteps(): Promise<boolean> {
    const endStep = Math.min(...this.runs.map(({ trace }) => trace.log.endStep ?? Infinity));
    if (endStep > this.step) return false;
    const [ours, theirs] = mapPair(await this.runBoth({}), ({ trace }) =>
      Buffer.from(trace.stepHashes, 'base64')
        .subarray(endStep * 4)
        .toString('base64'),
    );
    this.logFromStep = endStep + (firstDifferentStep(ours, theirs) ?? this.step - endStep);
    this.runs = await this.runBoth({ logFromStep: this.logFromStep });
    return true;
  }

  private async test(candidate: Mismatch): Promise<Found['confirmed']> {
    const { key, occurrence, values } = candidate;
    // An object cannot cross, but the other side's `undefined` can.
    const [source, fedSide] = canDecode(values[0]) ? ([0, 1] as const) : ([1, 0] as const);
    if (!canDecode(values[source])) return this.dismiss(candidate);
    const stream = await this.streamFrom(source, candidate);
    const feed = (count: number): Promise<TracedRun | undefined> =>
      this.runFed(fedSide, take(stream, occurrence + count));
    const changeOf = (run: TracedRun | undefined): number | undefined =>
      run ? this.firstChange(run, this.runs[fedSide]) : -1;

    const count = stream.values.length - occurrence;
    const whole = await feed(count);
    if (whole && changeOf(whole) === undefined) {
      this.keep(fedSide, stream, whole);
      this.dismissed.add(key);
      return undefined;
    }
    // A change before the sides part comes of a value that does not fit the rest of this side's state.
    if (!whole || changeOf(whole) !== this.step) return this.dismiss(candidate);

    const matters = async (some: number): Promise<boolean> =>
      changeOf(await feed(some)) !== undefined;
    if (count === 1 || (await matters(1))) {
      const isWholeDifference = firstTrailDifference(whole, this.runs[source]) === undefined;
      return { ...candidate, fedSide, isWholeDifference };
    }
    // Its first values are harmless. With those fed, something else may differ before the one that is not.
    const harmless = (await bisect(count, matters)) - 1;
    const run = harmless > 0 && (await feed(harmless));
    if (!run) return this.dismiss(candidate);
    this.keep(fedSide, take(stream, occurrence + harmless), run);
    return undefined;
  }

  /** Where only the order of ids differs, a fed id is a change though it leaves no other order. */
  private firstChange(run: TracedRun, before: TracedRun): number | undefined {
    const renamed = this.isOnlyIds
      ? compareIds(run.idTrail, before.idTrail).renamedStep
      : undefined;
    return firstTrailDifference(run, before) ?? renamed;
  }

  private dismiss(candidate: Mismatch): undefined {
    this.seen ??= candidate;
    this.dismissed.add(candidate.key);
  }

  private keep(fedSide: 0 | 1, stream: Stream, run: TracedRun): void {
    this.feeds.set(stream.key, this.afterKept(stream));
    this.runs = mapPair(this.runs, (old, side) => (side === fedSide ? run : old));
  }

  /** The stream, after what is already fed to it in earlier steps. */
  private afterKept(stream: Stream): Stream {
    const kept = this.feeds.get(stream.key);
    if (!kept) return stream;
    const { steps, values } = take(
      kept,
      kept.steps.filter((step) => step < (stream.steps[0] ?? 0)).length,
    );
    return { ...stream, steps: [...steps, ...stream.steps], values: [...values, ...stream.values] };
  }

  private async streamFrom(side: 0 | 1, { key, step }: Mismatch): Promise<Stream> {
    const { log } = this.runs[side].trace;
    if ((log.endStep ?? Infinity) > this.step) return streamOf(log, key, step);
    const { trace } = await this.run(side, { logFromStep: step, logKey: key });
    return streamOf(trace.log, key);
  }

  /** Gives undefined if the run fails. */
  private runFed(side: 0 | 1, stream: Stream): Promise<TracedRun | undefined> {
    const feeds = [...new Map(this.feeds).set(stream.key, this.afterKept(stream)).values()];
    return this.run(side, { feeds, logFromStep: this.logFromStep }).catch((error: unknown) => {
      if (error instanceof ExperimentFailure) return undefined;
      throw error;
    });
  }

  private runBoth(request: TraceRequest): Promise<Pair<TracedRun>> {
    return Promise.all([this.run(0, request), this.run(1, request)]);
  }

  private run(side: 0 | 1, request: TraceRequest): Promise<TracedRun> {
    return this.pair.run(this.pair.sides[side], this.step, {
      ...this.common,
      feeds: [...this.feeds.values()],
      maskedKeys: [...this.masked],
      ...request,
    });
  }
}

function take({ key, steps, values }: Stream, count: number): Stream {
  return { key, steps: steps.slice(0, count), values: values.slice(0, count) };
}
