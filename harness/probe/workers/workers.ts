import type { RunRequest } from '../../contract/run.ts';
import type { Host } from '../host.ts';
import { lateUntil } from '../jobs.ts';
import { setRealTimeout } from '../real-time.ts';
import type { Draw } from '../taps/draws.ts';
import { HeldReplies } from './held-replies.ts';
import type { WorkerLink, WorkerListener } from './link.ts';
import { describeReach, NOTICES } from './notices.ts';
import { catchUp, installWorkerClass, PATIENCE_MS } from './worker-class.ts';

/** A step that asks for more frames than this is taken to be waiting for a reply. */
const MOST_FRAMES_IN_STEP = 8;

/** A step may be waiting for something else, such as a timer. The first few get time to show it. */
const GRACE = { count: 8, durationMs: 100 };

export interface WorkersOptions {
  host: Host;
  request: RunRequest;
  recordDraw: (draw: Draw) => void;
  fail: (error: Error) => void;
}

/**
 * The workers that a scene starts. A plain run delivers their replies as they come. The `jobs`
 * variation holds them for some steps, unless the scene waits, and reorders different workers'.
 */
export class Workers {
  private readonly host: Host;
  private readonly request: RunRequest;
  private readonly links: readonly WorkerLink[];
  private readonly held: HeldReplies;
  /** Replies that come before this step are late. */
  private readonly lateUntilStep: number;
  private readonly notices = new Set<string>();
  private step = 0;
  private frameCount = 0;
  /** While the harness lets no task run, one that does run means that the scene waits. */
  private openTurnCount = 0;
  private graceCount = 0;
  private isReleasing = false;
  private hasEnded = false;
  private patienceMs = PATIENCE_MS;

  /** It must come before the scene loads. */
  constructor({ host, request, recordDraw, fail }: WorkersOptions) {
    const { conditions, taps: { recordDraws, replayDraws } = {} } = request;
    this.host = host;
    this.request = request;
    this.lateUntilStep = lateUntil(conditions);
    const listener: WorkerListener = {
      onReply: (link, reply) => this.receive(link, reply),
      onDraw: recordDraw,
      onFault: ({ name, message, stack }) =>
        fail(Object.assign(new Error(message), { name, stack })),
    };
    const taps = (recordDraws ?? replayDraws) && { recordDraws, replayDraws };
    this.links = host.startThread
      ? installWorkerClass(host.startThread, listener, { conditions, taps })
      : [];
    this.held = new HeldReplies(this.links, conditions?.seed);
  }

  get wasUsed(): boolean {
    return this.links.length > 0;
  }

  get isBusy(): boolean {
    return this.wasUsed && (this.isLate || !this.held.isEmpty);
  }

  private get isLate(): boolean {
    return this.step < this.lateUntilStep;
  }

  beginStep(step: number): void {
    this.step = step;
    this.frameCount = 0;
    this.held.tick++;
  }

  /** Marks a time in which tasks run although the scene does not wait for a reply. */
  during(turn: Promise<void>): Promise<void> {
    if (!this.wasUsed) return turn;
    this.openTurnCount++;
    const end = (): void => {
      this.openTurnCount--;
      void this.releaseIfWaiting();
    };
    turn.then(end, end);
    return turn;
  }

  /** As `during`, for a call of virtual time's `advance`. */
  duringFrame(frame: Promise<void>): Promise<void> {
    const isWaiting = this.step === 0 || ++this.frameCount > MOST_FRAMES_IN_STEP;
    return isWaiting ? frame : this.during(frame);
  }

  /** Between steps: hands over what is due. */
  deliverDue(): Promise<void> {
    const deliver = async (): Promise<void> => {
      await this.gatherReplies();
      while (this.held.deliverNext(this.held.tick)) await this.host.nextTask();
    };
    return this.during(deliver());
  }

  /** Lets the workers end their work, which may yet fail the run. Gives the run's notices. */
  async finish(): Promise<string[]> {
    this.hasEnded = true;
    if (!(await catchUp(this.links, PATIENCE_MS))) this.notices.add(NOTICES.busy);
    if (this.links.some((link) => link.wasCutShort)) this.notices.add(NOTICES.terminated);
    const isUnanswered = this.links.some((link) => link.owesReply && !link.isTerminated);
    // The variation itself leaves the last steps' replies held.
    if (!this.request.conditions?.lateJobs && (isUnanswered || !this.held.isEmpty))
      this.notices.add(NOTICES.unanswered);
    return [...this.notices, ...describeReach(this.request)];
  }

  private receive(link: WorkerLink, reply: MessageEvent): void {
    if (this.hasEnded || this.isBusy) {
      this.held.hold(link, reply, this.isLate);
      void this.releaseIfWaiting();
      return;
    }
    if (this.openTurnCount > 0) this.notices.add(NOTICES.unawaited);
    link.deliver(reply);
  }

  private async releaseIfWaiting(): Promise<void> {
    if (this.isReleasing || this.held.isEmpty) return;
    this.isReleasing = true;
    const isWaiting = (): boolean => this.openTurnCount === 0 && !this.hasEnded;
    if (this.isLate && this.step > 0 && this.graceCount < GRACE.count) {
      this.graceCount++;
      await new Promise((resolve) => setRealTimeout(resolve, GRACE.durationMs));
    }
    do {
      await this.host.nextTask();
      if (isWaiting()) await this.gatherReplies();
    } while (isWaiting() && this.held.deliverNext(Infinity));
    this.isReleasing = false;
  }

  /** Steps are quicker than threads, so without this there would be nothing to delay or reorder. */
  private async gatherReplies(): Promise<void> {
    if (!this.isLate || this.patienceMs < 1) return;
    if (await catchUp(this.links, this.patienceMs)) return;
    // A worker that waits on shared memory would cost this at every step.
    this.patienceMs /= 2;
    this.notices.add(NOTICES.notGathered);
  }
}
