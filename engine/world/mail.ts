import { sealed, type Data, type Id } from '../model/data.ts';
import type { Signal, SignalType } from '../model/signal.ts';

const NOTHING: readonly never[] = Object.freeze([]);

/** This step's signals, and those that wait for the next. */
export class Mail {
  private readonly delivered = new Map<string, Signal[]>();
  private waiting: Signal[] = [];

  send(signal: Signal): void {
    sealed(signal.payload);
    if (signal.nextStep) this.waiting.push(signal);
    else this.deliver(signal);
  }

  /** Drops the last step's signals, and delivers those that waited. */
  turnOver(): void {
    this.delivered.clear();
    for (const signal of this.waiting.splice(0)) this.deliver(signal);
  }

  all<Payload extends Data>({ name }: SignalType<Payload>): readonly Signal<Payload>[] {
    return (this.delivered.get(name) ?? NOTHING) as readonly Signal<Payload>[];
  }

  inbox<Payload extends Data>(type: SignalType<Payload>, id: Id): readonly Payload[] {
    const signals = this.all(type);
    return signals.length === 0
      ? NOTHING
      : signals.filter(({ to }) => to === id || to === null).map(({ payload }) => payload);
  }

  save(): Signal[] {
    return [...this.waiting];
  }

  restore(waiting: readonly Signal[]): void {
    this.delivered.clear();
    this.waiting = waiting.map(sealed);
  }

  private deliver(signal: Signal): void {
    const signals = this.delivered.get(signal.name);
    if (signals) signals.push(signal);
    else this.delivered.set(signal.name, [signal]);
  }
}
