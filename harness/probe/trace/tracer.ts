// Takes the events of an instrumented bundle.
import { INSERTION, TRACE_GLOBALS } from '../../contract/trace.ts';
import type { Cut, TraceRequest, TraceResult } from '../../contract/trace.ts';
import { replace } from '../ambient.ts';
import { toBase64 } from '../encoding.ts';
import type { RunTracker } from '../tracker.ts';
import { CallStack } from './call-stack.ts';
import { EventLogger } from './event-log.ts';
import { Feeder } from './feeder.ts';
import { pinClocks, pinRandomness } from './pins.ts';
import { PromiseOrder } from './promise-order.ts';
import { combine, decodeValue, encodeValue, hashValue, sketch } from './values.ts';
import { WasmBoundary } from './wasm-boundary.ts';

/** A key's low bits tell at once that most streams are neither masked nor fed. */
const LOW_BITS = 0xffff;

const ARRIVAL = -1;

export class Tracer {
  readonly order: PromiseOrder | undefined;
  private readonly boundary: WasmBoundary | undefined;
  private readonly request: TraceRequest;
  private readonly tracker: RunTracker;
  private readonly stack = new CallStack();
  private readonly logger: EventLogger;
  private readonly feeder: Feeder;
  private readonly masked: Set<number>;
  private readonly maybeSpecial = new Uint8Array(LOW_BITS + 1);
  private readonly stepHashes: Int32Array;
  private readonly simSites: Set<number> | undefined;
  private readonly mostEvents: number;
  private step = -1;
  private isAside = false;
  private eventCount = 0;
  private asideCount = 0;
  private cut: Omit<Cut, 'sharedSites'> | undefined;

  constructor(request: TraceRequest, tracker: RunTracker, lastStep: number) {
    const { maskedKeys = [], feeds = [], mostEvents = Infinity, order, cutAfter } = request;
    this.request = request;
    this.tracker = tracker;
    this.logger = new EventLogger(request);
    this.feeder = new Feeder(feeds);
    this.masked = new Set(maskedKeys);
    this.stepHashes = new Int32Array(lastStep + 1);
    this.simSites = cutAfter === undefined ? undefined : new Set();
    this.mostEvents = mostEvents;
    this.order = order && new PromiseOrder(order, tracker);
    this.boundary = request.boundary && new WasmBoundary(request.boundary, tracker);
    for (const key of [...maskedKeys, ...feeds.map((feed) => feed.key)])
      this.maybeSpecial[key & LOW_BITS] = 1;
  }

  install(): void {
    let fed: unknown;
    const globals: Record<keyof typeof TRACE_GLOBALS, unknown> = {
      read: (site: number, value: unknown) => this.take(site, value, false),
      peek: (site: number, value: unknown) =>
        !Object.is(value, (fed = this.take(site, value, false))),
      fed: () => fed,
      enter: (site: number) => this.enter(site, false),
      enterQuietly: (site: number) => this.enter(site, true),
      leave: (site: number, depth: number, result: unknown) => this.leave(site, depth, result),
      // A call's stream holds whichever function it reaches.
      arrive: (site: number, item: unknown) => this.notePath(ARRIVAL, site, item),
      turn: (site: number, item: unknown) => this.notePath(site, site, item),
    };
    for (const [job, name] of Object.entries(TRACE_GLOBALS))
      replace(globalThis, name, globals[job as keyof typeof globals]);
    hideInsertions();
    this.boundary?.install();
    if (this.request.pins?.includes('randomness')) pinRandomness(this.tracker);
    if (this.request.pins?.includes('clocks')) pinClocks(this.tracker);
  }

  result(): TraceResult {
    const { cut, simSites } = this;
    return {
      eventCount: this.eventCount,
      stepHashes: toBase64(new Uint8Array(this.stepHashes.buffer)),
      log: this.logger.log,
      asideCount: this.asideCount,
      cut: cut && { ...cut, sharedSites: cut.stack.filter((site) => simSites?.has(site)) },
      order: this.order?.completions,
      boundary: this.boundary?.result(),
    };
  }

  private enter(site: number, isQuiet: boolean): number {
    this.follow();
    if (!this.isAside) this.simSites?.add(site);
    else if (this.tracker.interruption) throw this.tracker.interruption;
    return this.stack.push(site, isQuiet);
  }

  private leave(site: number, depth: number, result: unknown): unknown {
    this.stack.popTo(depth);
    const value = this.take(site, this.order ? this.order.gate(result) : result, true);
    if (this.isAside && ++this.asideCount === this.request.cutAfter) {
      this.cut = { step: this.step, value: encodeValue(value, true), stack: this.stack.list(site) };
      this.tracker.interruption = new Error('explain cut this code short');
      throw this.tracker.interruption;
    }
    return value;
  }

  private take(site: number, own: unknown, isResult: boolean): unknown {
    this.follow();
    if (++this.eventCount > this.mostEvents) throw new Error('a fed value made the run endless');
    if (this.isAside || this.stack.isQuiet) return own;
    const { step, logger } = this;
    const key = this.stack.keyOf(site);
    const isSpecial = this.maybeSpecial[key & LOW_BITS] === 1;
    const fed = isSpecial ? this.feeder.take(key, step) : undefined;
    // An equal list or Date must stay the same object.
    const value = fed === undefined || fed === encodeValue(own, isResult) ? own : decodeValue(fed);
    if (!(isSpecial && this.masked.has(key)))
      this.stepHashes[step] = combine(this.stepHashes[step]!, key ^ hashValue(value, isResult));
    if (logger.wants(key)) logger.add(key, site, encodeValue(value, isResult), this.stack);
    return value;
  }

  /** These cannot be fed, so they are only logged. */
  private notePath(stream: number, site: number, item: unknown): void {
    this.follow();
    if (this.isAside || !this.logger.isOn || this.stack.isQuiet) return;
    const key = this.stack.keyOf(stream);
    if (this.logger.wants(key)) this.logger.add(key, site, `${site} ${sketch(item)}`, this.stack);
  }

  /** Keeps up with the run's step, and with whether its code is the sim's. */
  private follow(): void {
    const { step = 0, isAside } = this.tracker;
    if (step === this.step && isAside === this.isAside) return;
    this.step = step;
    this.isAside = isAside;
    this.stack.popTo(0);
    if (!isAside) this.logger.beginStep(step);
  }
}

/** A scene may read a function's text, to name its parameters or to start a worker with it. */
function hideInsertions(): void {
  const toText = Reflect.get(Function.prototype, 'toString');
  replace(Function.prototype, 'toString', function (this: unknown) {
    const [first, ...others] = toText.call(this).split(INSERTION.start);
    return first + others.map((piece) => piece.split(INSERTION.end)[1]).join('');
  });
}
