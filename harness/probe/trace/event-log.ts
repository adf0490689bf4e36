import { LIMITS } from '../../contract/limits.ts';
import type { EventLog, TraceRequest } from '../../contract/trace.ts';
import type { CallStack } from './call-stack.ts';

/** With this many events a log ends with its step. */
const ENOUGH_EVENTS = 50_000;
const ENOUGH_OF_A_STREAM = 10_000;

/** Keeps the events of a few steps, or of a few streams, so that memory does not grow with a run's length. */
export class EventLogger {
  readonly log: EventLog = { keys: [], steps: [], values: [], stacks: {} };
  isOn = false;
  private readonly fromStep: number;
  private readonly onlyKeys: Set<number> | undefined;
  private step = 0;

  constructor({ logFromStep = Infinity, logKeys }: TraceRequest) {
    this.fromStep = logFromStep;
    this.onlyKeys = logKeys && new Set(logKeys);
  }

  beginStep(step: number): void {
    const enough = Math.min(ENOUGH_EVENTS, (this.onlyKeys?.size ?? Infinity) * ENOUGH_OF_A_STREAM);
    if (this.log.keys.length >= enough && step > this.step) this.log.endStep ??= step;
    this.step = step;
    this.isOn = step >= this.fromStep && this.log.endStep === undefined;
  }

  wants(key: number): boolean {
    return this.isOn && (this.onlyKeys?.has(key) ?? true);
  }

  add(key: number, site: number, value: string, stack: CallStack): void {
    const { log } = this;
    log.keys.push(key);
    log.steps.push(this.step);
    log.values.push(value);
    log.stacks[key] ??= stack.list(site);
    if (log.keys.length < LIMITS.recordedCalls) return;
    log.endStep = this.step + 1;
    this.isOn = false;
  }
}
