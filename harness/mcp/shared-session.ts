import { stopEsbuild } from '../build/esbuild/run-esbuild.ts';
import { openProject } from '../project/project.ts';
import { Session } from '../session/session.ts';
import type { Call } from './tool.ts';

/** The one Session that lends its platforms to every call, so that a browser starts once. */
export class SharedSession {
  private session: Session | undefined;
  private readonly calls = new Set<Promise<unknown>>();
  private isStale = false;

  async lend<Result>(call: Call, work: (call: Call) => Promise<Result>): Promise<Result> {
    const working = this.open(call).then((session) => work({ ...call, session }));
    this.calls.add(working);
    try {
      return await working;
    } finally {
      this.calls.delete(working);
      // A cancelled call leaves no process, so the browser goes too, once no other call uses it.
      this.isStale ||= call.signal.aborted;
      if (this.isStale && this.calls.size === 0) await this.close();
    }
  }

  /** Waits for the calls that are under way. */
  async close(): Promise<void> {
    if (this.calls.size > 0) await Promise.allSettled(this.calls);
    const { session } = this;
    this.session = undefined;
    this.isStale = false;
    await Promise.all([session?.close(), stopEsbuild()]);
  }

  /** With a broken config there is none. Each tool that needs the config then says what is wrong. */
  private async open({ cwd, config }: Call): Promise<Session | undefined> {
    const project = await openProject({ cwd, config }).catch(() => undefined);
    if (project) this.session ??= new Session(project);
    return this.session;
  }
}
