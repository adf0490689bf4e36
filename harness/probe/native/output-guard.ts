import { EarlyExit } from '../errors.ts';
import type { ProgramFailure } from './program.ts';

const STOP = new Error('the run has reached the step that it was to stop at');

/**
 * Lets a program's output be read until the first error, or until it is told to stop. An error cannot be
 * thrown into the program that is writing, so it is kept until that has ended.
 */
export class OutputGuard {
  private thrown: { error: unknown } | undefined;

  get hasEnded(): boolean {
    return this.thrown !== undefined;
  }

  /** False means that the program must be stopped. */
  attempt(read: () => void): boolean {
    try {
      if (!this.thrown) read();
    } catch (error) {
      this.thrown = { error };
    }
    return !this.thrown;
  }

  /** From within `attempt`. */
  stop(): never {
    throw STOP;
  }

  /** Throws what was kept. A program that was stopped may fail for that alone, which is no fault. */
  check(failure: ProgramFailure | undefined): void {
    if (this.thrown && this.thrown.error !== STOP) throw this.thrown.error;
    if (!this.thrown && failure !== undefined) throw new EarlyExit(failure);
  }
}
