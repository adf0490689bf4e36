import { formatFrame, mapStack } from '../build/source-map.ts';
import type { Artifact } from '../contract/artifact.ts';
import type { SceneDefinition } from '../contract/definition.ts';
import { PlatformError, RunInterrupted } from '../contract/errors.ts';
import { LIMITS } from '../contract/limits.ts';
import type { Channel, Connection } from '../contract/platform.ts';
import type { ProbeMessage, RunSpec, RunYield } from '../contract/run.ts';
import type { Failure } from '../judge/evidence.ts';
import { messageOf } from '../system/errors.ts';
import { formatMebibytes, shorten } from '../system/words.ts';

/** Starting a process or a page is not the scene's time, and is slow on a loaded machine. */
const LEAST_START_DEADLINE_MS = 60_000;
const KEPT_OUTPUT_LENGTH = 8000;
const SHOWN_LINES = 6;

/** How one run ended. It has what it yields, a `failure` or `unusable`, unless it was only to give the `definition`. */
export interface Attempt extends RunYield {
  definition?: SceneDefinition;
  failure?: Failure;
  /** Why the scene cannot be used as it is written. */
  unusable?: string;
  captures: { step: number; pngBase64: string }[];
  /** From the probe's start to its end. */
  durationMs: number;
}

type Ending = Omit<Attempt, 'captures' | 'durationMs'>;

/** Makes one run under a deadline that each sign of progress puts off. */
export async function attempt(
  connection: Connection,
  spec: RunSpec,
  limits: { signal: AbortSignal; timeoutMs: number },
  mayRepeat = true,
): Promise<Attempt> {
  limits.signal.throwIfAborted();
  const watch = new RunWatch(spec.artifact, limits.timeoutMs);
  const stop = (): void => watch.stop();
  limits.signal.addEventListener('abort', stop);
  let interruption: RunInterrupted | undefined;
  try {
    await connection.run(spec, watch);
  } catch (error) {
    // What a run has shown by then stands, a failure above all.
    if (error instanceof RunInterrupted && mayRepeat && !watch.hasEnded) interruption = error;
    watch.endWith(error);
  } finally {
    limits.signal.removeEventListener('abort', stop);
    watch.stop();
  }
  limits.signal.throwIfAborted();
  if (!interruption) return watch.finish();
  const second = await attempt(connection, spec, limits, false);
  const notice = `${interruption.message}, so a run was made again from its start`;
  if (second.result) second.result.notices = [...(second.result.notices ?? []), notice];
  return second;
}

class RunWatch implements Channel {
  private readonly stopping = new AbortController();
  readonly signal = this.stopping.signal;
  private readonly artifact: Artifact;
  private readonly timeoutMs: number;
  private readonly captures: Attempt['captures'] = [];
  private ending: Ending | undefined;
  private definition: SceneDefinition | undefined;
  private deadline: NodeJS.Timeout | undefined;
  private step: number | undefined;
  private startedAtMs = performance.now();
  private lastHeardAtMs = this.startedAtMs;
  private outputTail = '';
  private outputLength = 0;

  constructor(artifact: Artifact, timeoutMs: number) {
    this.artifact = artifact;
    this.timeoutMs = timeoutMs;
    this.setDeadline(Math.max(timeoutMs, LEAST_START_DEADLINE_MS));
  }

  get hasEnded(): boolean {
    return this.ending !== undefined;
  }

  message(json: string): ProbeMessage['type'] | undefined {
    if (this.ending || this.signal.aborted) return;
    this.lastHeardAtMs = performance.now();
    if (this.step === undefined) this.startedAtMs = this.lastHeardAtMs;
    this.setDeadline(this.timeoutMs);
    try {
      const message = JSON.parse(json) as ProbeMessage;
      this.take(message);
      return message.type;
    } catch {
      this.fail({
        kind: 'crash',
        message: `the run sent a message that cannot be read: ${json.slice(0, 80)}`,
      });
    }
  }

  output(text: string): void {
    this.outputTail = (this.outputTail + text).slice(-KEPT_OUTPUT_LENGTH);
    this.outputLength += text.length;
    if (this.outputLength <= LIMITS.sceneOutputBytes) return;
    const message = `the scene printed more than the limit of ${formatMebibytes(LIMITS.sceneOutputBytes)}${this.where()}`;
    this.fail({ kind: 'crash', message, remedy: 'Turn its logging off in release builds.' });
  }

  stop(): void {
    clearTimeout(this.deadline);
    this.stopping.abort();
  }

  endWith(error: unknown): void {
    const message = `${messageOf(error)}${this.where()}`;
    this.fail(
      error instanceof PlatformError
        ? { kind: 'platform', message: error.message, remedy: error.remedy }
        : { kind: 'crash', message },
    );
  }

  finish(): Attempt {
    const ending = this.ending ?? {
      failure: { kind: 'crash', message: `the run ended with no result${this.where()}` },
    };
    const { failure } = ending;
    if (failure && failure.kind !== 'rule') {
      // When Node is stopped in a loop it prints where it was.
      const [printed = '', interruptedAt] = this.outputTail.split(/KEYBOARD_INTERRUPT.*/);
      if (interruptedAt !== undefined) failure.stack = this.mapFrames(interruptedAt);
      failure.output =
        printed
          .trim()
          .split(/\r?\n/)
          .slice(-SHOWN_LINES)
          .map((line) => line.slice(0, 200))
          .join('\n') || undefined;
    }
    return {
      ...ending,
      definition: this.definition,
      captures: this.captures,
      durationMs: Math.round(this.lastHeardAtMs - this.startedAtMs),
    };
  }

  private take(message: ProbeMessage): void {
    if (message.type === 'progress') this.step = message.step;
    else if (message.type === 'capture') this.captures.push(message);
    else if (message.type === 'finished') {
      const { result, games, madeInputs } = message;
      this.ending = { result, games, madeInputs };
    } else if (message.type === 'loaded') this.definition = message.definition;
    else if (message.type === 'described') this.ending = {};
    else {
      const { kind, stack, ...rest } = message.failure;
      this.ending =
        kind === 'definition'
          ? { unusable: rest.message }
          : { failure: { kind, ...rest, stack: this.mapFrames(stack ?? '') } };
    }
  }

  private setDeadline(waitMs: number): void {
    clearTimeout(this.deadline);
    const deadline: NodeJS.Timeout = setTimeout(() => {
      // If it is this process that was held up, progress is waiting in the pipe and is read first.
      setImmediate(() => {
        if (this.deadline !== deadline) return;
        this.fail(
          this.step === undefined
            ? {
                kind: 'platform',
                message: `the run did not start within ${waitMs / 1000} s`,
                remedy: 'Raise --timeout, or lower --jobs.',
              }
            : {
                kind: 'hang',
                message: `the scene hangs: no progress for ${waitMs / 1000} s${this.where()}`,
                remedy: 'If it is only slow, raise --timeout.',
              },
        );
      });
    }, waitMs);
    this.deadline = deadline;
  }

  private fail(failure: Failure): void {
    this.ending ??= { failure: { ...failure, message: shorten(failure.message) } };
    this.stop();
  }

  private where(): string {
    return this.step ? `, at or after step ${this.step}` : '';
  }

  private mapFrames(stack: string): string[] | undefined {
    const frames = mapStack(this.artifact, stack).slice(0, SHOWN_LINES).map(formatFrame);
    return frames.length > 0 ? frames : undefined;
  }
}
