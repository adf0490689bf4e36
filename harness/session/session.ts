import { setMaxListeners } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { Artifact } from '../contract/artifact.ts';
import {
  withoutLabel,
  type Connection,
  type Identity,
  type Platform,
  type PlatformContext,
} from '../contract/platform.ts';
import type { RunSpec } from '../contract/run.ts';
import type { Project } from '../project/project.ts';
import { createTempFolder } from '../system/folders.ts';
import { createOnce } from '../system/once.ts';
import { attempt, type Attempt } from './attempt.ts';
import { loadPlatform } from './platforms.ts';
import { RunQueue } from './run-queue.ts';

export interface Outcome extends Attempt {
  identity: Identity;
}

export interface SessionControls {
  /** Stops every run, cleans up, and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** @internal A session that outlives the command, and lends it its open platforms. */
  session?: Session;
}

/** A project, its temporary folder and its open platforms. It outlives a check, so that experiments and later checks reuse them. */
export class Session {
  readonly project: Project;
  readonly tempFolder: string;
  /** Aborts when the caller's does, and when the session ends. */
  readonly signal: AbortSignal;
  private readonly ending = new AbortController();
  private readonly removeTempFolder: () => void;
  private readonly once = createOnce();
  private connections: {
    platform: string;
    hashes: string[];
    opening: Promise<Connection>;
  }[] = [];
  private readonly running = new Set<Promise<unknown>>();
  private readonly deferred: (() => void)[] = [];
  private readonly queue: RunQueue;
  private readonly lender: Session | undefined;

  /** Gives `work` a session, and closes it however that ends. */
  static async with<Result>(
    project: Project,
    { signal, session: lender }: SessionControls,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    signal?.throwIfAborted();
    const canLend = lender && haveSamePlatforms(lender.project, project);
    return new Session(project, signal, canLend ? lender : undefined).closeAfter(work);
  }

  /** A `lender` keeps the platforms open, so that its next command finds them so. */
  constructor(project: Project, signal?: AbortSignal, lender?: Session) {
    this.project = project;
    this.lender = lender;
    ({ path: this.tempFolder, remove: this.removeTempFolder } = createTempFolder());
    this.signal = this.ending.signal;
    this.queue = new RunQueue(project);
    setMaxListeners(0, this.signal);
    signal?.addEventListener('abort', () => this.ending.abort(signal.reason), {
      signal: this.signal,
    });
  }

  /** Gives `work` a session with these platforms and its own temporary folder. `project` may be a copy. */
  async withInner<Result>(
    project: Project,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    this.signal.throwIfAborted();
    return new Session(project, this.signal, this).closeAfter(work);
  }

  private async closeAfter<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    try {
      const result = await work(this);
      this.signal.throwIfAborted();
      return result;
    } finally {
      await this.close();
    }
  }

  /** Rejects with a UsageError if there is none of that name, or its settings are wrong. */
  platform(name: string): Promise<Platform> {
    if (this.lender) return this.lender.platform(name);
    return this.once(`platform ${name}`, () => loadPlatform(this.project, name));
  }

  /**
   * Opens a platform once, and rejects each time it is asked if it is not there.
   * One that packs artifacts into an app opens again for those that it does not hold yet.
   */
  async connect(
    name: string,
    artifacts: readonly Artifact[],
    { isUnasked = false } = {},
  ): Promise<Connection> {
    // The builds of one platform share its browser or its device.
    if (name !== withoutLabel(name))
      return renamed(await this.connect(withoutLabel(name), artifacts, { isUnasked }), name);
    const platform = await this.platform(name);
    this.signal.throwIfAborted();
    const { lender } = this;
    if (lender && !platform.packsArtifacts && !isUnasked)
      return this.once(`borrow ${name}`, () => lender.lend(name));
    const wanted = platform.packsArtifacts ? artifacts.map(({ hash }) => hash) : [];
    const open = this.connections.find(
      (connection) =>
        connection.platform === name && wanted.every((hash) => connection.hashes.includes(hash)),
    );
    if (open) return open.opening;
    const opening = Promise.resolve().then(() =>
      platform.open({ ...this.contextFor(artifacts), isUnasked }),
    );
    this.connections.push({ platform: name, hashes: wanted, opening });
    return opening;
  }

  /** Forgets a platform that did not open, since it may be there by the next command. */
  private async lend(name: string): Promise<Connection> {
    try {
      return await this.connect(name, []);
    } catch (error) {
      this.connections = this.connections.filter(({ platform }) => platform !== name);
      throw error;
    }
  }

  contextFor(artifacts: readonly Artifact[]): PlatformContext {
    const {
      tempFolder,
      signal,
      once,
      project: { reportsFolder },
    } = this;
    return { artifacts, tempFolder, reportsFolder, once, signal };
  }

  /** A failed run is an outcome. It rejects only if the platform is not there or the session is ending. */
  async run(spec: RunSpec): Promise<Outcome> {
    const { maxParallelRuns = Infinity } = await this.platform(spec.platform);
    const connection = await this.connect(spec.platform, [spec.artifact]);
    const { identity } = connection;
    const timeoutMs = this.project[identity.emulated ? 'emulatedTimeoutMs' : 'timeoutMs'];
    const limits = {
      signal: this.signal,
      timeoutMs: Math.min(timeoutMs, spec.timeoutMs ?? Infinity),
    };
    const platformLimit = this.once(`limit ${withoutLabel(spec.platform)}`, () =>
      pLimit(maxParallelRuns),
    );
    const scheduled = platformLimit(() => this.queue.add(() => attempt(connection, spec, limits)));
    this.running.add(scheduled);
    try {
      return { ...(await scheduled), identity };
    } finally {
      this.running.delete(scheduled);
      if (this.running.size < this.project.jobs) setImmediate(() => this.doDeferred());
    }
  }

  /** Does `work` once a run has ended and left a core free, or as the session closes. */
  defer(work: () => void): void {
    this.deferred.push(work);
  }

  private doDeferred(): void {
    for (const work of this.deferred.splice(0)) work();
  }

  async close(): Promise<void> {
    this.ending.abort();
    this.doDeferred();
    await Promise.allSettled(this.running);
    await Promise.allSettled(this.connections.map(async ({ opening }) => (await opening).close()));
    this.removeTempFolder();
  }
}

function haveSamePlatforms(a: Project, b: Project): boolean {
  return a.root === b.root && isDeepStrictEqual(a.platformSettings, b.platformSettings);
}

function renamed(connection: Connection, platform: string): Connection {
  return {
    identity: { ...connection.identity, platform },
    run: (spec, channel) => connection.run(spec, channel),
    close: () => Promise.resolve(),
  };
}
