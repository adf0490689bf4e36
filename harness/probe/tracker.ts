import type { ProbeFailure } from '../contract/run.ts';
import { shorten, show } from '../system/words.ts';
import { DefinitionError, EarlyExit, RuleError } from './errors.ts';
import type { Fingerprint } from './fingerprint.ts';
import type { Host } from './host.ts';
import { realNow } from './real-time.ts';

const PROGRESS_INTERVAL_MS = 50;
const KEPT_STACK_LENGTH = 20_000;

/** Where the run is: for progress, and for saying where it failed. */
export class RunTracker {
  step: number | undefined;
  fingerprint: Pick<Fingerprint, 'result'> | undefined;
  /** Code is running that a plain run lacks: a variation's hooks, or the first game of a rerun. */
  isAside = false;
  /** Set when `explain` has cut that code short. No more of it runs. */
  interruption: Error | undefined;
  /** Unset while the scene loads. */
  private hook: string | undefined;
  private readonly host: Host;
  private reportedAtMs = 0;

  constructor(host: Host) {
    this.host = host;
  }

  enter(hook: string, step = this.step ?? 0): void {
    this.hook = hook;
    this.step = step;
    const nowMs = realNow();
    if (Math.abs(nowMs - this.reportedAtMs) < PROGRESS_INTERVAL_MS) return;
    this.reportedAtMs = nowMs;
    this.host.send({ type: 'progress', step });
  }

  async runAside(work: () => Promise<void>): Promise<void> {
    if (this.interruption) return;
    const wasAside = this.isAside;
    this.isAside = true;
    try {
      await work();
    } catch (error) {
      if (!this.interruption) throw error;
    } finally {
      this.isAside = wasAside;
    }
  }

  describe(error: unknown): ProbeFailure {
    const { message, stack, ...failure } = this.describeError(error);
    // V8 starts a stack with the message, so the frames are at its end.
    const frames = typeof stack === 'string' ? stack.slice(-KEPT_STACK_LENGTH) : undefined;
    return {
      ...failure,
      message: shorten(message),
      stack: frames,
      ...(this.hook === undefined && { isAtLoad: true }),
      stepTrails: this.fingerprint?.result().stepTrails,
    };
  }

  private describeError(error: unknown): ProbeFailure {
    const { step, hook = 'loading the scene' } = this;
    if (error instanceof DefinitionError) return { kind: 'definition', message: error.message };
    if (error instanceof RuleError)
      return {
        kind: 'rule',
        step,
        message: step === undefined ? error.message : `at step ${step}, ${error.message}`,
      };
    const where = step === undefined ? hook : `at step ${step}, ${hook}`;
    if (error instanceof EarlyExit)
      return { kind: 'crash', step, message: `${where} ${error.message}`, remedy: error.remedy };
    if (error instanceof Error)
      return {
        kind: 'crash',
        step,
        message: `${where} threw ${error.name}: ${error.message}`,
        stack: error.stack,
      };
    return {
      kind: 'crash',
      step,
      message: `${where} threw ${typeof error === 'string' ? error : show(error)}`,
    };
  }
}
