// The loop of `--watch` under one config: check, wait for edits that matter, and check again.
import { EventEmitter, once } from 'node:events';
import { UsageError } from '../../contract/errors.ts';
import { projectPath, type Project } from '../../project/project.ts';
import type { Report, Round } from '../../report/report.ts';
import type { Controls } from '../../session/controls.ts';
import type { Session } from '../../session/session.ts';
import { messageOf } from '../../system/errors.ts';
import { unique } from '../../system/lists.ts';
import type { SanityOptions } from '../verify.ts';
import { EditWatcher, type Edit } from './edits.ts';
import { Standing } from './standing.ts';
import type { Surroundings } from './surroundings.ts';

export interface RoundsCall {
  check: (controls: Controls & Pick<SanityOptions, 'kept'>) => Promise<Report>;
  usesBaselines: boolean;
  onRound: (round: Round) => void;
}

export class Rounds {
  private readonly session: Session;
  private readonly project: Project;
  private readonly surroundings: Surroundings;
  private readonly call: RoundsCall;
  private readonly standing: Standing;
  private readonly watcher: EditWatcher;
  private readonly events = new EventEmitter();
  private pending: Edit[] = [];
  private underWay: AbortController | undefined;
  private failure: Error | undefined;

  constructor(session: Session, surroundings: Surroundings, call: RoundsCall) {
    this.session = session;
    this.project = session.project;
    this.surroundings = surroundings;
    this.call = call;
    this.standing = new Standing(surroundings, call.usesBaselines);
    this.watcher = new EditWatcher({
      isLeftOut: surroundings.isLeftOut,
      onEdits: (edits) => this.receive(edits),
      onError: (error) => this.fail(error),
    });
  }

  /** Resolves when the config has been edited. `changed` is what led to the first check. */
  async run(changed: string[]): Promise<void> {
    try {
      await this.watcher.cover(this.surroundings);
      await this.loop(changed);
    } finally {
      await this.watcher.close();
    }
  }

  private async loop(first: string[]): Promise<void> {
    const { session, standing, surroundings } = this;
    let [changed, isNews, shown] = [first, true, ''];
    for (;;) {
      const round = await this.check(unique(changed));
      if (round) {
        // A failed build is tried again after any edit, which is no news if it fails as before.
        if (isNews || summarize(round) !== shown) this.call.onRound(round);
        [changed, isNews, shown] = [[], false, summarize(round)];
      }
      for (let isDue = false; !isDue;) {
        const edits = await this.takeEdits();
        if (edits.some(({ path }) => path === surroundings.config)) return;
        const count = standing.results.size;
        const reaching = standing.forgetReached(edits);
        const isRebuilt = await session.withInner(this.project, (inner) =>
          standing.forgetRebuilt(inner, edits),
        );
        isNews ||= reaching.length > 0 || isRebuilt;
        isDue =
          isNews ||
          !round?.report ||
          standing.results.size < count ||
          edits.some((edit) => standing.mayChangeScope(edit));
        const causes = reaching.length > 0 ? reaching : edits;
        if (isDue) changed.push(...causes.map(({ path }) => projectPath(surroundings, path)));
      }
    }
  }

  /** Gives undefined if an edit overtook it. */
  private async check(changed: string[]): Promise<Round | undefined> {
    const { session, standing } = this;
    const { results } = standing;
    const [startedAtMs, kept] = [Date.now(), new Set(results.keys())];
    const overtaken = (this.underWay = new AbortController());
    const signal = AbortSignal.any([session.signal, overtaken.signal]);
    const outcome = await this.call.check({ signal, session, kept: results }).then(
      (report) => ({ report }),
      (error: unknown) => (signal.aborted ? undefined : describeFailure(error)),
    );
    const ran = [...results.keys()].filter((name) => !kept.has(name));
    if (outcome?.report) standing.dropGone();
    await this.watcher.cover(standing.learn(this.project, ran), startedAtMs);
    this.underWay = undefined;
    if (!signal.aborted) return { changed, ran, ...outcome };
    // Nobody has seen these results.
    for (const name of ran) results.delete(name);
    return undefined;
  }

  private receive(edits: Edit[]): void {
    const { standing, underWay } = this;
    const real = edits.filter((edit) => !standing.isEcho(edit, underWay !== undefined));
    this.pending.push(...real);
    if (real.some((edit) => standing.isOvertakenBy(edit))) underWay?.abort();
    this.events.emit('wake');
  }

  /** Verdicts that no longer follow the files would mislead. */
  private fail(error: unknown): void {
    this.failure ??= new UsageError(
      `The files cannot be watched: ${messageOf(error)}. Raise the system's limit on watches or open files, have git ignore large folders, or run without --watch.`,
    );
    this.underWay?.abort();
    this.events.emit('wake');
  }

  private async takeEdits(): Promise<Edit[]> {
    const { signal } = this.session;
    while (!this.failure && !signal.aborted && this.pending.length === 0)
      await once(this.events, 'wake', { signal }).catch(() => undefined);
    signal.throwIfAborted();
    if (this.failure) throw this.failure;
    return this.pending.splice(0);
  }
}

/** A file can also vanish while it is being built. */
function describeFailure(error: unknown): Pick<Round, 'report' | 'error'> {
  if (error instanceof UsageError)
    return { report: error.report as Report | undefined, error: error.message };
  if (error instanceof Error && 'syscall' in error) return { error: error.message };
  throw error;
}

function summarize({ report, error }: Round): string {
  const scenes = report?.scenes.map(({ name, file, verdict }) => [name, file, verdict]);
  return JSON.stringify([error, scenes, report?.orphanBaselines]);
}
