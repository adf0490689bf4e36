import pLimit, { type LimitFunction } from 'p-limit';
import type { App } from './app.ts';

const devices = new Map<string, Turns>();

/**
 * A device holds one copy of the app, and several sessions may want it: two platforms can name one device,
 * and `explain` opens a platform again, for another build of the scene, while it is still open.
 */
export class Turns {
  private readonly oneAtATime: LimitFunction = pLimit(1);
  private installed: App | undefined;

  static on(serial: string): Turns {
    if (!devices.has(serial)) devices.set(serial, new Turns());
    return devices.get(serial)!;
  }

  /** Does `work` while nobody else uses the device. */
  take<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.oneAtATime(work);
  }

  /** Within a turn, makes sure that it is `app` that the device holds. */
  async hold(app: App, install: () => Promise<void>): Promise<void> {
    if (this.installed === app) return;
    await this.installed?.stop();
    this.installed = undefined;
    await install();
    this.installed = app;
  }
}
