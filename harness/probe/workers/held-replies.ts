import { LONGEST_HOLD_STEPS } from '../jobs.ts';
import { mix32, SeededRandom } from '../random.ts';
import type { WorkerLink } from './link.ts';

interface Queue {
  /** One for each worker, so that a schedule does not depend on which worker was quicker. */
  random: SeededRandom;
  replies: { event: MessageEvent; dueTick: number }[];
}

/** Replies that the scene has not had yet. Each worker's keep their order. */
export class HeldReplies {
  /** Counts the steps that were run, which a rollback does not take back. */
  tick = 0;
  private readonly links: readonly WorkerLink[];
  private readonly seed: number;
  private readonly queues = new Map<WorkerLink, Queue>();

  constructor(links: readonly WorkerLink[], seed = 0) {
    this.links = links;
    this.seed = seed;
  }

  get isEmpty(): boolean {
    return this.queues.size === 0 || !this.links.some((link) => this.isDue(link, Infinity));
  }

  hold(link: WorkerLink, event: MessageEvent, isLate: boolean): void {
    const queue = this.queues.get(link) ?? {
      random: new SeededRandom(mix32(this.seed) + this.links.indexOf(link)),
      replies: [],
    };
    this.queues.set(link, queue);
    const holdSteps = isLate ? queue.random.between(0, LONGEST_HOLD_STEPS) : 0;
    queue.replies.push({ event, dueTick: this.tick + holdSteps });
  }

  /** Hands the scene one reply that is due by `tick`. False if there is none. */
  deliverNext(tick: number): boolean {
    // The variation's two seeds give mirrored orders, so one of them swaps any two workers.
    const order = new SeededRandom(mix32((this.seed + 1) >> 1) + this.tick).shuffled(this.links);
    if (this.seed % 2 === 1) order.reverse();
    const link = order.find((candidate) => this.isDue(candidate, tick));
    const reply = link && this.queues.get(link)?.replies.shift();
    if (reply) link.deliver(reply.event);
    return reply !== undefined;
  }

  private isDue(link: WorkerLink, tick: number): boolean {
    const first = this.queues.get(link)?.replies[0];
    return first !== undefined && first.dueTick <= tick && !link.isTerminated;
  }
}
