import { setMaxListeners } from 'node:events';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Identity, Platform, Session } from '../../platforms/platform.ts';
import type { Bundle } from '../build/bundle.ts';
import type { RunRequest } from '../probe/protocol.ts';
import { attempt, type Attempt } from './attempt.ts';
import type { Workspace } from './workspace.ts';

export type Outcome = Attempt & { identity: Identity };

/** Schedules runs on the platforms that it is handed, opening each when it is first needed. */
export class Runner {
  readonly platforms: readonly Platform[];
  private readonly workspace: Workspace;
  private readonly bundles: readonly Bundle[];
  private readonly stopping = new AbortController();
  private readonly sessions = new Map<string, Promise<Session>>();
  private readonly running = new Set<Promise<unknown>>();
  private readonly limit: LimitFunction;
  private readonly platformLimits: Map<string, LimitFunction>;

  static async with<Result>(
    workspace: Workspace,
    platforms: readonly Platform[],
    bundles: readonly Bundle[],
    work: (runner: Runner) => Promise<Result>,
  ): Promise<Result> {
    workspace.signal.throwIfAborted();
    const runner = new Runner(workspace, platforms, bundles);
    const stop = (): void => runner.stopping.abort(workspace.signal.reason);
    workspace.signal.addEventListener('abort', stop);
    try {
      return await work(runner);
    } finally {
      workspace.signal.removeEventListener('abort', stop);
      await runner.close();
    }
  }

  private constructor(workspace: Workspace, platforms: readonly Platform[], bundles: readonly Bundle[]) {
    this.workspace = workspace;
    this.platforms = platforms;
    this.bundles = bundles;
    this.limit = pLimit(workspace.project.jobs);
    this.platformLimits = new Map(platforms.map(({ name, maxParallelRuns = Infinity }) => [name, pLimit(maxParallelRuns)]));
    setMaxListeners(0, this.stopping.signal);
  }

  /** Rejects, each time it is asked, if the platform is not there. */
  open(name: string): Promise<Session> {
    const { signal } = this.stopping;
    const { tempFolder, project: { reportsFolder } } = this.workspace;
    const session = this.sessions.get(name) ?? Promise.resolve().then(() => {
      signal.throwIfAborted();
      return this.platforms.find((platform) => platform.name === name)!.open({ bundles: this.bundles, tempFolder, reportsFolder, signal });
    });
    this.sessions.set(name, session);
    return session;
  }

  /** A failed run is an outcome. It rejects only if the platform is not there or the command is stopping. */
  async run(platform: string, bundle: Bundle, request: RunRequest): Promise<Outcome> {
    const session = await this.open(platform);
    const { signal } = this.stopping;
    const timeoutMs = this.workspace.project[session.identity.emulated ? 'emulatedTimeoutMs' : 'timeoutMs'];
    const scheduled = this.platformLimits.get(platform)!(() => this.limit(() => attempt(session, bundle, request, { signal, timeoutMs })));
    this.running.add(scheduled);
    try {
      return { ...await scheduled, identity: session.identity };
    } finally {
      this.running.delete(scheduled);
    }
  }

  private async close(): Promise<void> {
    this.stopping.abort();
    await Promise.allSettled(this.running);
    await Promise.allSettled([...this.sessions.values()].map(async (session) => (await session).close()));
  }
}
