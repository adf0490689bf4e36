// The loop of `--watch` under one config: check, wait for edits that matter, and check again.
import { EventEmitter, once } from 'node:events';
import { UsageError } from '../contract/errors.ts';
import { projectPath, type Project } from '../project/project.ts';
import type { Report, Round } from '../report/report.ts';
import type { Check } from '../session/check.ts';
import type { Controls } from '../session/controls.ts';
import type { Session } from '../session/session.ts';
import { messageOf } from '../system/errors.ts';
import { unique } from '../system/lists.ts';
import { EditWatcher, type Edit } from './edits.ts';
import { KeptResults } from './kept-results.ts';
import type { ProjectPlaces } from './project-places.ts';

export interface RoundsCall {
  check: (controls: Controls & Pick<Check, 'kept'>) => Promise<Report>;
  usesBaselines: boolean;
  onRound: (round: Round) => void;
}

export class Rounds {
  private readonly session: Session;
  private readonly project: Project;
  private readonly places: ProjectPlaces;
  private readonly call: RoundsCall;
  private readonly kept: KeptResults;
  private readonly watcher: EditWatcher;
  private readonly events = new EventEmitter();
  private pending: Edit[] = [];
  private underWay: AbortController | undefined;
  private failure: Error | undefined;

  constructor(session: Session, places: ProjectPlaces, call: RoundsCall) {
    this.session = session;
    this.project = session.project;
    this.places = places;
    this.call = call;
    this.kept = new KeptResults(places, call.usesBaselines);
    this.watcher = new EditWatcher({
      isLeftOut: places.isLeftOut,
      onEdits: (edits) => this.receive(edits),
      onError: (error) => this.fail(error),
    });
  }

  /** Resolves when the config has been edited. `changed` is what led to the first check. */
  async run(changed: string[]): Promise<void> {
    try {
      await this.watcher.cover(this.places);
      await this.loop(changed);
    } finally {
      await this.watcher.close();
    }
  }

  private async loop(first: string[]): Promise<void> {
    const { session, kept, places } = this;
    let changed = first;
    let isNews = true;
    let shown = '';
    for (;;) {
      const round = await this.check(unique(changed));
      if (round) {
        // A failed build is tried again after any edit, which is no news if it fails as before.
        if (isNews || summarize(round) !== shown) this.call.onRound(round);
        changed = [];
        isNews = false;
        shown = summarize(round);
      }
      for (let isDue = false; !isDue;) {
        const edits = await this.takeEdits();
        if (edits.some(({ path }) => path === places.config)) return;
        const count = kept.results.size;
        const reaching = kept.forgetReached(edits);
        const isRebuilt = await session.withInner(this.project, (inner) =>
          kept.forgetRebuilt(inner, edits),
        );
        isNews ||= reaching.length > 0 || isRebuilt;
        isDue =
          isNews ||
          !round?.report ||
          kept.results.size < count ||
          edits.some((edit) => kept.mayChangeScope(edit));
        const causes = reaching.length > 0 ? reaching : edits;
        if (isDue) changed.push(...causes.map(({ path }) => projectPath(places, path)));
      }
    }
  }

  /** Gives undefined if an edit overtook it. */
  private async check(changed: string[]): Promise<Round | undefined> {
    const { session, kept } = this;
    const { results } = kept;
    const startedAtMs = Date.now();
    const known = new Set(results.keys());
    this.underWay = new AbortController();
    const signal = AbortSignal.any([session.signal, this.underWay.signal]);
    const outcome = await this.call.check({ signal, session, kept: results }).then(
      (report) => ({ report }),
      (error: unknown) => (signal.aborted ? undefined : describeFailure(error)),
    );
    const ran = [...results.keys()].filter((name) => !known.has(name));
    if (outcome?.report) kept.dropGone();
    await this.watcher.cover(kept.learn(this.project, ran), startedAtMs);
    this.underWay = undefined;
    if (!signal.aborted) return { changed, ran, ...outcome };
    // Nobody has seen these results.
    for (const name of ran) results.delete(name);
    return undefined;
  }

  private receive(edits: Edit[]): void {
    const { kept, underWay } = this;
    const real = edits.filter((edit) => !kept.isEcho(edit, underWay !== undefined));
    this.pending.push(...real);
    if (real.some((edit) => kept.isOvertakenBy(edit))) underWay?.abort();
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
