// Finds the origin of a difference that comes back in every run.
//
// It takes the earliest value that differs, and feeds one side's to the other. If that changes
// nothing, the value is harmless and stays fed, so that what follows from it differs no more.
import type { Stream, TraceRequest } from '../../contract/trace.ts';
import { compareIds } from '../../judge/ids.ts';
import { canDecode } from '../../probe/trace/values.ts';
import { bisect } from '../bisect.ts';
import { firstTrailDifference } from '../compare-results.ts';
import { mapPair, type Pair } from '../explanation.ts';
import { compareLogs, takeFrom, type Mismatch } from './compare-logs.ts';
import { FedSides } from './fed-sides.ts';
import { isFeedable, isPathSite } from './sites.ts';
import type { TracedEvent, TracedPair, TracedRun } from './traced-pair.ts';

/** Each tries some values, or logs further steps. */
const MOST_ROUNDS = 100;
const MOST_AT_ONCE = 64;

export interface Found {
  /** Absent if nothing could be confirmed. */
  confirmed?: Mismatch & { fedSide: 0 | 1; isWholeDifference: boolean };
  /** The first thing that was seen to differ and was not shown to be harmless. */
  seen?: TracedEvent;
  /** The last that were logged. */
  runs: Pair<TracedRun>;
}

export class OriginSearch {
  private readonly pair: TracedPair;
  private readonly step: number;
  private readonly sides: FedSides;
  private readonly isOnlyIds: boolean;
  private readonly givenUpKeys = new Set<number>();
  /** In the steps that are logged now. A long stream is fed only in part, and is tried again later. */
  private readonly clearedKeys = new Set<number>();
  private seen: TracedEvent | undefined;
  /** Harmless values come in crowds, so each success doubles how many are tried together. */
  private atOnce = 1;

  /** `runs` part at `step`. */
  constructor(pair: TracedPair, step: number, runs: Pair<TracedRun>, common: TraceRequest) {
    this.pair = pair;
    this.step = step;
    this.sides = new FedSides(pair, step, runs, common);
    this.isOnlyIds = runs[0].trail === runs[1].trail;
  }

  async find(): Promise<Found> {
    const { sides } = this;
    const differedKeys = new Set<number>();
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const { unequal, unpaired } = compareLogs(mapPair(sides.runs, ({ trace }) => trace.log));
      for (const { key } of unequal) differedKeys.add(key);
      const candidates = unequal.filter(
        ({ key, stack }) =>
          !this.givenUpKeys.has(key) &&
          !this.clearedKeys.has(key) &&
          isFeedable(this.pair.site(stack[0])),
      );
      const [first] = candidates;
      if (first) {
        const confirmed = !(await this.clearSeveral(candidates)) && (await this.test(first));
        if (confirmed) return { confirmed, runs: sides.runs };
      } else if (await sides.logLaterSteps([...unequal, ...unpaired], differedKeys)) {
        this.clearedKeys.clear();
      } else {
        this.seen ??= unpaired.find(({ stack }) => !isPathSite(this.pair.site(stack[0])));
        break;
      }
    }
    return { seen: this.seen, runs: sides.runs };
  }

  /** Gives true if the first few are harmless together. */
  private async clearSeveral(candidates: readonly Mismatch[]): Promise<boolean> {
    const first = candidates.slice(0, this.atOnce);
    const objectAt = first.findIndex(({ values }) => !canDecode(values[0]));
    const several = objectAt < 0 ? first : first.slice(0, objectAt);
    if (several.length < 2) return false;
    const streams = await this.sides.streamsOf(0, several);
    const run = await this.sides.tryFeeding(1, streams);
    if (!run || this.firstChange(1, run) !== undefined) {
      this.atOnce = 1;
      return false;
    }
    this.sides.keep(1, streams, run);
    this.clear(several);
    return true;
  }

  private async test(candidate: Mismatch): Promise<Found['confirmed']> {
    const { sides } = this;
    const { occurrence, values } = candidate;
    // An object cannot cross, but the other side's `undefined` can.
    const [source, fedSide] = canDecode(values[0]) ? ([0, 1] as const) : ([1, 0] as const);
    const [stream] = canDecode(values[source]) ? await sides.streamsOf(source, [candidate]) : [];
    const whole = stream && (await sides.tryFeeding(fedSide, [stream]));
    if (!whole) return this.giveUp(candidate);
    const changedStep = this.firstChange(fedSide, whole);
    if (changedStep === undefined) {
      sides.keep(fedSide, [stream], whole);
      return this.clear([candidate]);
    }
    // A change before the sides part comes of a value that does not fit the rest of this side's state.
    if (changedStep !== this.step) return this.giveUp(candidate);

    const first = (count: number): Stream[] => [takeFrom(stream, occurrence + count)];
    const matters = async (count: number): Promise<boolean> => {
      const run = await sides.tryFeeding(fedSide, first(count), { mayBeKept: false });
      return !run || this.firstChange(fedSide, run) !== undefined;
    };
    const count = stream.values.length - occurrence;
    if (count === 1 || (await matters(1))) {
      const isWholeDifference = firstTrailDifference(whole, sides.runs[source]) === undefined;
      return { ...candidate, fedSide, isWholeDifference };
    }
    // Its first values are harmless. With those fed, something else may differ before the one that is not.
    const harmless = (await bisect(count, matters)) - 1;
    const run = harmless > 0 && (await sides.tryFeeding(fedSide, first(harmless)));
    if (!run) return this.giveUp(candidate);
    sides.keep(fedSide, first(harmless), run, { isPart: true });
    return undefined;
  }

  /** Where only the order of ids differs, a fed id is a change though it leaves no other order. */
  private firstChange(side: 0 | 1, fed: TracedRun): number | undefined {
    const before = this.sides.runs[side];
    const { renamedStep } = this.isOnlyIds ? compareIds(fed.idTrail, before.idTrail) : {};
    return firstTrailDifference(fed, before) ?? renamedStep;
  }

  private clear(harmless: readonly Mismatch[]): undefined {
    for (const { key } of harmless) this.clearedKeys.add(key);
    this.atOnce = Math.min(MOST_AT_ONCE, this.atOnce * 2);
  }

  private giveUp(candidate: Mismatch): undefined {
    this.seen ??= candidate;
    this.givenUpKeys.add(candidate.key);
  }
}
