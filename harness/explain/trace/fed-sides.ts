import type { Stream, TraceRequest } from '../../contract/trace.ts';
import { firstDifferentStep } from '../../judge/runs.ts';
import { mapPair, type Pair } from '../explanation.ts';
import { ExperimentFailure } from '../lab.ts';
import { streamOf, takeFrom, type Mismatch } from './compare-logs.ts';
import type { TracedPair, TracedRun } from './traced-pair.ts';

/** Two sides up to the step at which they part, with the harmless values that both are fed. */
export class FedSides {
  /** With all that is kept, and logged from the same step. */
  runs: Pair<TracedRun>;
  private readonly pair: TracedPair;
  private readonly step: number;
  private readonly common: TraceRequest;
  private kept = new Map<number, Stream>();
  private readonly masked = new Set<number>();
  /** Streams that were harmless as far as they were logged. A later part takes the place of the earlier. */
  private readonly harmless = new Set<number>();
  private isFedInPart = false;
  private logFromStep = 0;

  /** `runs` were made with `common`, and are logged from step 0. */
  constructor(pair: TracedPair, step: number, runs: Pair<TracedRun>, common: TraceRequest) {
    this.pair = pair;
    this.step = step;
    this.runs = runs;
    this.common = { ...common, mostEvents: mostEventsOf(runs) };
  }

  /** One side's values of these streams, each from the step of its mismatch on, as many as a log holds. */
  async streamsOf(side: 0 | 1, mismatches: readonly Mismatch[]): Promise<Stream[]> {
    let { log } = this.runs[side].trace;
    if ((log.endStep ?? Infinity) <= this.step) {
      const logKeys = mismatches.map(({ key }) => key);
      ({ log } = (await this.run(side, { logFromStep: this.logFromStep, logKeys })).trace);
    }
    this.isFedInPart ||= (log.endStep ?? Infinity) <= this.step;
    return mismatches.map(({ key, step }) => streamOf(log, key, step));
  }

  /** Runs one side with these fed as well. Gives undefined if the run fails. */
  tryFeeding(
    side: 0 | 1,
    streams: readonly Stream[],
    { mayBeKept = true } = {},
  ): Promise<TracedRun | undefined> {
    const feeds = [...this.withKept(streams).values()];
    const logFromStep = mayBeKept ? this.logFromStep : undefined;
    return this.run(side, { feeds, logFromStep }).catch((error: unknown) => {
      if (error instanceof ExperimentFailure) return undefined;
      throw error;
    });
  }

  /** `run` is what `tryFeeding` gave for them. With `isPart`, the values that follow are not harmless. */
  keep(side: 0 | 1, streams: readonly Stream[], run: TracedRun, { isPart = false } = {}): void {
    this.kept = this.withKept(streams);
    for (const { key } of streams) {
      if (isPart) this.harmless.delete(key);
      else this.harmless.add(key);
    }
    this.runs = mapPair(this.runs, (old, index) => (index === side ? run : old));
  }

  /** Logs from the next step at which other streams than these differ. Gives false past the last step. */
  async logLaterSteps(known: readonly Mismatch[], healed: ReadonlySet<number>): Promise<boolean> {
    const endStep = Math.min(...this.runs.map(({ trace }) => trace.log.endStep ?? Infinity));
    if (endStep > this.step) return false;
    for (const { key } of known) this.masked.add(key);
    // Where the feeding ends, all that it healed differs again.
    if (this.isFedInPart) for (const key of healed) this.masked.add(key);
    const [ours, theirs] = mapPair(await this.runBoth({}), ({ trace }) =>
      Buffer.from(trace.stepHashes, 'base64')
        .subarray(endStep * 4)
        .toString('base64'),
    );
    this.logFromStep = endStep + (firstDifferentStep(ours, theirs) ?? this.step - endStep);
    this.runs = await this.runBoth({ logFromStep: this.logFromStep });
    return true;
  }

  /** A stream goes on from what was kept of it for earlier steps. */
  private withKept(streams: readonly Stream[]): Map<number, Stream> {
    const joined = new Map(this.kept);
    for (const stream of streams) {
      const { key, steps, values } = stream;
      const kept = (!this.harmless.has(key) && this.kept.get(key)) || stream;
      const earlier = takeFrom(kept, kept.steps.filter((step) => step < (steps[0] ?? 0)).length);
      joined.set(key, {
        key,
        steps: earlier.steps.concat(steps),
        values: earlier.values.concat(values),
      });
    }
    return joined;
  }

  private runBoth(request: TraceRequest): Promise<Pair<TracedRun>> {
    return Promise.all([this.run(0, request), this.run(1, request)]);
  }

  private run(side: 0 | 1, request: TraceRequest): Promise<TracedRun> {
    return this.pair.run(this.pair.sides[side], this.step, {
      ...this.common,
      feeds: [...this.kept.values()],
      maskedKeys: [...this.masked, ...this.harmless],
      ...request,
    });
  }
}

/** A fed run that goes far past what these took is in an endless loop. */
export function mostEventsOf(runs: Pair<TracedRun>): number {
  return 1e6 + 10 * Math.max(...runs.map(({ trace }) => trace.eventCount));
}
