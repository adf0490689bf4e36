import type {
  EmscriptenBuild,
  ProgramFailure,
  ProgramStreams,
} from '../../../harness/probe/native/program.ts';
import { clearRealTimeout, setRealTimeout, skipWaits } from './event-loop.ts';

/** How long a program that has returned to the event loop may seem to have nothing more to do. */
const IDLE_MS = 2000;

const EXIT_UNSEEN = `the Emscripten build gave no exit code within ${IDLE_MS / 1000} s of its last step, so a failure after that step was not seen. Under PROXY_TO_PTHREAD, end main with exit()`;

type Streams = Pick<ProgramStreams, 'isComplete' | 'notice'>;

/**
 * Decides when a program has ended. On the web, `main` may return 0 and leave a main loop or threads
 * to do the work, and nothing says when those are done.
 */
export class Ending {
  readonly ended: Promise<ProgramFailure | undefined>;
  end: (failure?: ProgramFailure) => void = () => undefined;
  hasEnded = false;
  /** From then on, only the event loop and threads run the program. */
  hasLeftMain = false;
  private readonly build: EmscriptenBuild;
  private readonly streams: Streams;
  private readonly countTimers: () => number;
  private hasExited = false;
  private idleTimer: ReturnType<typeof setRealTimeout> | undefined;

  constructor(build: EmscriptenBuild, streams: Streams) {
    this.build = build;
    this.streams = streams;
    this.ended = new Promise((resolve) => {
      this.end = (failure) => {
        this.hasEnded = true;
        resolve(failure);
      };
    });
    this.countTimers = skipWaits((callback) => {
      if (this.hasEnded) return;
      callback();
      this.check();
    });
  }

  onExit(code: number): void {
    if (code !== 0) return this.end(`exited with code ${code}`);
    // The first to return is then the function that started the thread.
    if (this.build.hasMainInThread && !this.hasLeftMain) return;
    this.hasExited = true;
    this.checkSoon();
  }

  onLeftMain(): void {
    this.hasLeftMain = true;
    this.checkSoon();
  }

  /** Not at once, since the call that is under way may yet trap, or exit with an error. */
  checkSoon(): void {
    setRealTimeout(() => this.check(), 0);
  }

  private check(): void {
    if (!this.hasLeftMain) return;
    clearRealTimeout(this.idleTimer);
    const { hasThreads, hasMainInThread } = this.build;
    const isComplete = this.streams.isComplete();
    if (isComplete && (this.hasExited || !hasMainInThread)) return this.end();
    const mayGoOn = this.countTimers() > 0 || (hasThreads && !this.hasExited);
    if (isComplete || !mayGoOn) this.idleTimer = setRealTimeout(() => this.onIdle(), IDLE_MS);
  }

  private onIdle(): void {
    const isComplete = this.streams.isComplete();
    if (this.countTimers() > 0 && !isComplete) return;
    if (isComplete && !this.hasExited && this.build.hasMainInThread)
      this.streams.notice(EXIT_UNSEEN);
    this.end(
      this.hasExited || isComplete
        ? undefined
        : 'has nothing more to do, and has not exited. Keep its main loop going to the last step.',
    );
  }

  /** Output shows that a thread is still at work. */
  onOutput(): void {
    if (this.streams.isComplete()) this.checkSoon();
    else if (this.idleTimer !== undefined) this.check();
  }
}
