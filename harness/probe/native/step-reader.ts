import type { Sim } from '../../contract/scene.ts';
import { EarlyExit } from '../errors.ts';
import { LineSplitter } from './lines.ts';
import { unpack } from './pack.ts';
import { ReportedStep } from './reported-step.ts';
import { VALUE_TYPES, Words } from './words.ts';

/** Version 2 adds `pack`. */
const PROTOCOL_VERSION = 2;
const MESSAGES = ['add', 'add2d', 'skip', 'reading', 'step', 'start', 'pack'] as const;
const PACKED = ['add', 'add2d'] as const;
const VALUE_COUNTS = { add: 7, add2d: 3, skip: 0 };

export interface StepConsumer {
  /** Gets each step once, in order, from 0. `state` holds it only during the call. */
  step(state: Sim, step: number): void;
  other(bytes: Uint8Array): void;
}

/**
 * Reads a program's standard output as the protocol of docs/reference/native.md, and throws at the first
 * thing wrong with it.
 */
export class StepReader {
  private readonly lastStep: number;
  private readonly consumer: StepConsumer;
  private readonly lines: LineSplitter;
  private readonly state = new ReportedStep();
  private hasStarted = false;
  private nextStep = 0;

  constructor(lastStep: number, consumer: StepConsumer) {
    this.lastStep = lastStep;
    this.consumer = consumer;
    this.lines = new LineSplitter({
      message: (bytes, start, end) => this.take(new Words(bytes, start, end)),
      other: (bytes) => consumer.other(bytes),
    });
  }

  get isComplete(): boolean {
    return this.nextStep > this.lastStep;
  }

  write(chunk: Uint8Array): void {
    this.lines.write(chunk);
  }

  /** The program has exited with 0. */
  end(): void {
    this.lines.end();
    if (!this.hasStarted)
      throw new EarlyExit(
        'exited with code 0 and sent no message. Call samesim_start(), and report each step.',
      );
    if (!this.isComplete)
      throw new EarlyExit(
        `exited with code 0 before reporting it. Report every step from 0 to ${this.lastStep}.`,
      );
  }

  private take(words: Words): void {
    const message = words.choice(MESSAGES);
    if (message === 'start') return this.start(words);
    if (!this.hasStarted)
      throw new EarlyExit(`sent "${message}" before "start". Call samesim_start() first.`);
    if (this.isComplete)
      throw new EarlyExit('went on after the last step. Stop at last_step, and exit with 0.');
    if (message === 'step') return this.endStep(words);
    if (message === 'pack') return this.takePack(words);
    if (message === 'reading') {
      const value = words.value(words.choice(VALUE_TYPES));
      return this.state.addReading(words.text('a name'), value);
    }
    const count = VALUE_COUNTS[message];
    const type = count > 0 ? words.choice(VALUE_TYPES) : 'f32';
    for (let slot = 0; slot < count; slot++) this.state.addValue(words.value(type));
    this.state.addEntity(words.id(), count);
  }

  private takePack(words: Words): void {
    const count = VALUE_COUNTS[words.choice(PACKED)];
    const type = words.choice(VALUE_TYPES);
    if (!unpack(words.rest(), type, count, this.state)) words.refuse('whole entities in base64');
  }

  private start(words: Words): void {
    const version = words.count();
    if (version < 1 || version > PROTOCOL_VERSION) {
      throw new EarlyExit(
        `speaks version ${version} of the protocol, and this samesim speaks 1 to ${PROTOCOL_VERSION}. Use its samesim.h.`,
      );
    }
    words.finish();
    if (this.hasStarted) throw new EarlyExit('sent "start" twice. Call samesim_start() once.');
    this.hasStarted = true;
  }

  private endStep(words: Words): void {
    const [step, messageCount] = [words.count(), words.count()];
    words.finish();
    if (step !== this.nextStep) {
      throw new EarlyExit(
        `${step < this.nextStep ? 'repeated' : 'jumped to'} step ${step}. Report every step once, in order, from 0.`,
      );
    }
    if (messageCount !== this.state.messageCount) {
      throw new EarlyExit(
        `counted ${messageCount} messages, and ${this.state.messageCount} arrived. Write each one whole, from one thread.`,
      );
    }
    this.consumer.step(this.state, this.nextStep++);
    this.state.step();
  }
}
